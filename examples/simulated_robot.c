/* A robot with a laser and worn wheels maps a flat on a guided tour. It is then set down somewhere,
 * finds itself on its map, and drives to a goal. Only look() and drive() know where it really is.
 */
#include <math.h>
#include <stdio.h>

#include <texeleye/texeleye.h>

#define TRY(call)                                                                                  \
    if ((call) != TXE_OK)                                                                          \
    return false
#define COUNT(array) (int)(sizeof(array) / sizeof *(array))

enum {
    BEAMS = 360,
    MOST_STEPS = 300
};

/* A character is a square metre. The first row is y = 0. */
static const char *const flat[] = {
    "############", "#....#.....#", "#....#..##.#", "#..........#", "##...#.....#",
    "#....#######", "#......#...#", "#..........#", "############",
};
static const txe_point tour[] = {{3, 3.5},   {7, 3.5},   {7, 1.5},  {6.6, 3.5},
                                 {3.5, 3.5}, {3.5, 7.4}, {9.5, 7.4}};
static const txe_pose home = {2, 2, 0}, set_down = {6.5, 7.3, 1};
static const txe_point goal = {9.5, 4};

typedef struct {
    txe_pose truth, odometry;
    float ranges[BEAMS];
    txe_context *gpu;
    txe_slam *slam;
    txe_gridmap *map;
    txe_grid grid;
    txe_localizer *localizer;
    txe_planner *planner;
} robot;

static txe_scan look(robot *r) {
    txe_scan scan = {0, (float)(2 * M_PI / BEAMS), .range_max = 20, .ranges = r->ranges,
                     .count = BEAMS};
    for (int i = 0; i < BEAMS; i++) {
        double angle = r->truth.yaw + (double)i * scan.angle_increment, range = 0;
        double dx = cos(angle), dy = sin(angle);
        while (flat[(int)(r->truth.y + range * dy)][(int)(r->truth.x + range * dx)] == '.')
            range += 0.01;
        r->ranges[i] = (float)range;
    }
    return scan;
}

/* One step, from where the robot believes itself to be. False once it has arrived. */
static bool drive(robot *r, txe_pose belief, txe_point target) {
    txe_pose ahead = txe_pose_between(belief, (txe_pose){target.x, target.y, 0});
    double bearing = atan2(ahead.y, ahead.x), distance = hypot(ahead.x, ahead.y);
    if (distance < 0.15)
        return false;
    txe_pose move = {fabs(bearing) < 0.3 ? fmin(distance, 0.3) : 0, 0,
                     fmax(-0.5, fmin(bearing, 0.5))};
    r->truth = txe_pose_compose(r->truth, move);
    r->odometry =
        txe_pose_compose(r->odometry, (txe_pose){1.04 * move.x, 0, move.yaw + 0.03 * move.x});
    return true;
}

static bool make_map(robot *r) {
    r->truth = r->odometry = home;
    TRY(txe_slam_create(&r->slam, r->gpu, NULL));
    for (int stop = 0; stop < COUNT(tour);) {
        txe_scan scan = look(r);
        txe_pose belief;
        TRY(txe_slam_add(&belief, r->slam, &scan, r->odometry));
        stop += !drive(r, belief, tour[stop]);
    }
    TRY(txe_gridmap_create(&r->map, r->gpu, NULL));
    TRY(txe_slam_draw(r->map, r->slam));
    return txe_gridmap_read(&r->grid, r->map, TXE_GRID_TRINARY) == TXE_OK;
}

static bool go_to_goal(robot *r) {
    r->truth = set_down;
    TRY(txe_localizer_create(&r->localizer, r->gpu, &r->grid, NULL));
    TRY(txe_planner_create(&r->planner, r->gpu, &r->grid, &(txe_planner_opts){.radius = 0.3}));
    TRY(txe_planner_set_goal(r->planner, goal));
    txe_point target = goal;
    for (int step = 0; step < MOST_STEPS; step++) {
        txe_scan scan = look(r);
        txe_estimate now;
        txe_path path;
        TRY(txe_localizer_update(&now, r->localizer, &scan, r->odometry));
        TRY(txe_planner_path(&path, r->planner, (txe_point){now.pose.x, now.pose.y}, false));
        /* Too near a wall there is no path, so it keeps to the last one. */
        if (path.outcome == TXE_PATH_FOUND)
            target = path.points[path.count > 12 ? 12 : path.count - 1];
        printf("{\"x\": %.2f, \"y\": %.2f, \"fit\": %.2f}\n", now.pose.x, now.pose.y, now.fit);
        if (!drive(r, now.pose, target))
            break;
    }
    printf("{\"metres_from_goal\": %.2f}\n", hypot(r->truth.x - goal.x, r->truth.y - goal.y));
    return true;
}

int main(void) {
    robot r = {0};
    bool done = txe_context_create(&r.gpu, NULL) == TXE_OK && make_map(&r) && go_to_goal(&r);
    if (!done)
        fprintf(stderr, "simulated_robot: %s\n", txe_message(r.gpu));
    txe_planner_destroy(r.planner);
    txe_localizer_destroy(r.localizer);
    txe_grid_free(&r.grid);
    txe_gridmap_destroy(r.map);
    txe_slam_destroy(r.slam);
    txe_context_destroy(r.gpu);
    return !done;
}
