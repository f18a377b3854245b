#include <texeleye/localize.h>

#include "nav/geometry.h"
#include "tests/nav/world.h"

static const robot model = {240, 240, 15, {0.2, 0, 0.1}, .step = 0.3, .drift = 0.06};

/* Its origin is turned, so that no frame can be confused with another. */
static txe_grid building(void) {
    txe_grid ring = world_ring(26, 20, 2, 11);
    ring.origin = (txe_pose){-40, 12, 0.8};
    return ring;
}

static txe_estimate *follow(txe_context *ctx, const txe_grid *map, drive taken, bool knows_start,
                            int seed) {
    txe_localizer_opts opts = txe_localizer_defaults();
    txe_localizer *localizer;
    txe_estimate *estimates = test_alloc(taken.count * sizeof *estimates);
    opts.seed = seed;
    CHECK_OK(ctx, txe_localizer_create(&localizer, ctx, map, &opts));
    if (knows_start)
        CHECK_OK(ctx, txe_localizer_start(localizer, &taken.moments[0].truth));
    for (int i = 0; i < taken.count; i++)
        CHECK_OK(ctx, txe_localizer_update(&estimates[i], localizer, &taken.moments[i].scan,
                                           taken.moments[i].odometry));
    txe_localizer_destroy(localizer);
    return estimates;
}

static void check_near(drive taken, const txe_estimate *estimates, int first, int end,
                       double most) {
    for (int i = first; i < end; i++) {
        txe_pose off = txe_pose_between(taken.moments[i].truth, estimates[i].pose);
        CHECK_THAT(txe_pose_length(off) < most && fabs(off.yaw) < most, "scan %d is %.2f m off", i,
                   txe_pose_length(off));
    }
}

static void it_follows_from_a_start_with_a_fair_covariance(void) {
    txe_grid map = building();
    drive taken = world_drive_ring(&map, model, 1, 1);
    txe_estimate *estimates = follow(test_small_gpu(), &map, taken, true, 1);
    check_near(taken, estimates, 0, taken.count, 0.2);
    double squares = 0;
    for (int i = 0; i < taken.count; i++) {
        const double *c = estimates[i].covariance;
        double x = estimates[i].pose.x - taken.moments[i].truth.x,
               y = estimates[i].pose.y - taken.moments[i].truth.y;
        CHECK(fabs(c[1] - c[3]) < 1e-12 && c[0] * c[4] > c[1] * c[3] && c[8] > 0);
        squares += (c[4] * x * x - 2 * c[1] * x * y + c[0] * y * y) / (c[0] * c[4] - c[1] * c[3]) /
                   taken.count;
    }
    CHECK_THAT(squares > 0.2 && squares < 4, "the mean squared error is %.2f variances", squares);
}

static void it_finds_itself_without_a_start(void) {
    txe_grid map = building();
    drive whole = world_drive_ring(&map, model, 1, 2);
    for (int first = 0; first < 200; first += 50) {
        test_trying("from scan %d", first);
        drive taken = {whole.moments + first, 50};
        check_near(taken, follow(test_gpu(), &map, taken, false, first), 30, 50, 0.2);
    }
}

static void it_recovers_after_being_carried_away(void) {
    txe_grid map = building();
    drive taken = world_drive_ring(&map, model, 1, 3);
    txe_pose lifted = taken.moments[39].odometry, put_down = taken.moments[150].odometry;
    for (int i = 0; i < 60; i++) {
        moment *now = &taken.moments[40 + i];
        *now = taken.moments[150 + i];
        now->odometry = txe_pose_compose(lifted, txe_pose_between(put_down, now->odometry));
    }
    taken.count = 100;
    check_near(taken, follow(test_gpu(), &map, taken, true, 1), 75, 100, 0.2);
}

static void people_in_the_way_and_empty_scans_cause_no_jump(void) {
    txe_grid map = building();
    drive taken = world_drive_ring(&map, model, 1, 4);
    taken.count = 90;
    for (int i = 20; i < 60; i++)
        for (int beam = 0; beam < model.beams; beam++)
            if ((beam + 5 * i) % 100 < 45)
                ((float *)taken.moments[i].scan.ranges)[beam] = 0.5F;
    taken.moments[70].scan.count = taken.moments[71].scan.count = 0;
    check_near(taken, follow(test_gpu(), &map, taken, true, 1), 0, taken.count, 0.4);
}

static void a_seed_repeats_a_run(void) {
    txe_grid map = building();
    drive taken = {world_drive_ring(&map, model, 1, 5).moments, 10};
    txe_pose first = follow(test_gpu(), &map, taken, false, 7)[9].pose;
    txe_pose again = follow(test_gpu(), &map, taken, false, 7)[9].pose;
    CHECK(first.x == again.x && first.y == again.y && first.yaw == again.yaw);
    CHECK(first.x != follow(test_gpu(), &map, taken, false, 8)[9].pose.x);
}

static void bad_input_is_refused(void) {
    txe_context *ctx = test_gpu();
    txe_grid map = world_blank(9, 9, 1);
    txe_localizer *localizer;
    CHECK_OK(ctx, txe_localizer_create(&localizer, ctx, &map, nullptr));
    CHECK_FAILS(ctx, txe_localizer_start(localizer, &(txe_pose){9.5, 1, 0}), TXE_ERR_ARGUMENT,
                "off the map");
    txe_localizer_destroy(localizer);
    world_fill(&map, 0, 0, 9, 9, TXE_CELL_UNKNOWN);
    CHECK_FAILS(ctx, txe_localizer_create(&localizer, ctx, &map, nullptr), TXE_ERR_ARGUMENT,
                "no free cell");
    map.cells[10] = 101;
    CHECK_FAILS(ctx, txe_localizer_create(&localizer, ctx, &map, nullptr), TXE_ERR_ARGUMENT,
                "(1, 1) is 101");
}

TEST_CASES(CASE(it_follows_from_a_start_with_a_fair_covariance),
           CASE(it_finds_itself_without_a_start), CASE(it_recovers_after_being_carried_away),
           CASE(people_in_the_way_and_empty_scans_cause_no_jump), CASE(a_seed_repeats_a_run),
           CASE(bad_input_is_refused));
