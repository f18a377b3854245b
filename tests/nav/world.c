#include "tests/nav/world.h"

#include <complex.h>

#include "nav/geometry.h"

constexpr double RANGE_NOISE = 0.015;

txe_grid world_blank(int width, int height, double resolution) {
    return (txe_grid){width, height, resolution, .cells = test_alloc((size_t)width * height)};
}

void world_fill(txe_grid *world, double x, double y, double width, double height, int cell) {
    double size = world->resolution;
    for (long row = lround(y / size); row < lround((y + height) / size); row++)
        for (long column = lround(x / size); column < lround((x + width) / size); column++)
            if (txe_grid_holds(world, (txe_point){(double)column, (double)row}))
                world->cells[row * world->width + column] = (int8_t)cell;
}

txe_grid world_ring(double width, double height, double spacing, uint64_t seed) {
    txe_random random = {seed};
    txe_grid world = world_blank((int)lround(width / 0.05), (int)lround(height / 0.05), 0.05);
    world_fill(&world, 0, 0, width, height, TXE_CELL_OCCUPIED);
    world_fill(&world, 2, 2, width - 4, height - 4, TXE_CELL_FREE);
    world_fill(&world, 4, 4, width - 8, height - 8, TXE_CELL_OCCUPIED);
    for (int i = 0; i < 2 * (width + height - 12) / spacing; i++) {
        double along = txe_random_uniform(&random), wide = 0.5 + txe_random_uniform(&random);
        double near = 0.3 + 2 * txe_random_uniform(&random),
               deep = 2.4 + txe_random_uniform(&random);
        if (i % 2)
            world_fill(&world, 2 + along * (width - 6), i % 4 == 1 ? near : height - near - deep,
                       wide, deep, TXE_CELL_FREE);
        else
            world_fill(&world, i % 4 ? near : width - near - deep, 2 + along * (height - 6), deep,
                       wide, TXE_CELL_FREE);
    }
    return world;
}

/* Goes from one side of a cell to the next. */
static double cast(const txe_grid *world, txe_pose beam, double most) {
    txe_point from = txe_grid_to_cells(world, (txe_point){beam.x, beam.y});
    double dx = cos(beam.yaw - world->origin.yaw), dy = sin(beam.yaw - world->origin.yaw);
    txe_point cell = {floor(from.x), floor(from.y)};
    for (double range = 0; range < most && txe_grid_holds(world, cell);) {
        if (world->cells[(int)cell.y * world->width + (int)cell.x] == TXE_CELL_OCCUPIED)
            return range;
        double across = fabs((cell.x + (dx > 0) - from.x) / dx);
        double along = fabs((cell.y + (dy > 0) - from.y) / dy);
        range = fmin(across, along) * world->resolution;
        if (across < along)
            cell.x += copysign(1, dx);
        else
            cell.y += copysign(1, dy);
    }
    return INFINITY;
}

static txe_scan look(const txe_grid *world, robot model, txe_pose pose, txe_random *random) {
    float *ranges = test_alloc(model.beams * sizeof *ranges),
          view = (float)(model.degrees * TXE_DEGREE);
    txe_scan scan = {
        -view / 2,   view / (float)model.beams, 0.05F, (float)model.range_max, ranges, model.beams,
        model.sensor};
    for (int i = 0; i < model.beams; i++) {
        txe_pose beam = txe_pose_compose(pose, model.sensor);
        beam.yaw += scan.angle_min + (double)i * scan.angle_increment;
        ranges[i] =
            (float)(cast(world, beam, model.range_max) + RANGE_NOISE * txe_random_normal(random));
    }
    return scan;
}

static txe_pose as_the_wheels_tell(txe_pose motion, robot model, txe_random *random) {
    double noise = model.drift * sqrt(0.5 * (motion.x + fabs(motion.yaw)));
    return (txe_pose){motion.x * (1 + model.drift / 3) + noise * txe_random_normal(random),
                      noise * txe_random_normal(random) / 2,
                      motion.yaw + model.drift * (motion.x + motion.yaw) / 2 +
                          noise * txe_random_normal(random)};
}

drive world_drive(const txe_grid *world, robot model, const txe_point *stops, int stop_count,
                  uint64_t seed) {
    txe_random random = {seed};
    double length = 0;
    for (int i = 1; i < stop_count; i++)
        length +=
            hypot(stops[i].x - stops[i - 1].x, stops[i].y - stops[i - 1].y) + M_PI + 2 * model.step;
    drive taken = {test_alloc((size_t)(length / model.step) * sizeof(moment)), 0};
    moment now = {.truth = {stops[0].x, stops[0].y, 0.3}, .odometry = {-7, 4, 2}};
    for (int stop = 1; stop < stop_count;) {
        now.scan = look(world, model, now.truth, &random);
        taken.moments[taken.count++] = now;
        txe_pose goal = txe_pose_between(now.truth, (txe_pose){stops[stop].x, stops[stop].y, 0});
        double bearing = atan2(goal.y, goal.x);
        txe_pose motion = {0, 0, fmax(-model.step, fmin(bearing, model.step))};
        if (fabs(bearing) < 1e-6) {
            motion.x = fmin(goal.x, model.step);
            stop += goal.x <= model.step + 1e-3;
        }
        now.truth = txe_pose_compose(now.truth, motion);
        now.odometry = txe_pose_compose(now.odometry, as_the_wheels_tell(motion, model, &random));
    }
    return taken;
}

drive world_drive_ring(const txe_grid *ring, robot model, int laps, uint64_t seed) {
    int count = 4 * laps + 2;
    txe_point *stops = test_alloc(count * sizeof *stops);
    double inset = 3 / ring->resolution;
    for (int i = 0; i < count; i++)
        stops[i] =
            txe_grid_to_world(ring, (txe_point){(i + 1) % 4 < 2 ? inset : ring->width - inset,
                                                i % 4 < 2 ? inset : ring->height - inset});
    return world_drive(ring, model, stops, count, seed);
}

double drive_error(drive taken, const txe_pose *poses) {
    double complex found = 0, truth = 0, product = 0;
    double squares = 0;
    for (int i = 0; i < taken.count; i++) {
        double complex a = poses[i].x + I * poses[i].y;
        double complex b = taken.moments[i].truth.x + I * taken.moments[i].truth.y;
        found += a, truth += b, product += conj(a) * b;
        squares += creal(conj(a) * a + conj(b) * b);
    }
    squares -= creal(conj(found) * found + conj(truth) * truth) / taken.count;
    return sqrt(fabs(squares - 2 * cabs(product - conj(found) * truth / taken.count)) /
                taken.count);
}
