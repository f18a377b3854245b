#include "tests/detect/shapes.h"

static txe_segment_list segments;

static int find(picture edges, float min_length, float max_gap) {
    txe_hough_segments_opts opts = txe_hough_segments_defaults();
    opts.min_length = min_length;
    opts.max_gap = max_gap;
    CHECK_OK(test_gpu(), txe_hough_segments(&segments, picture_upload(test_gpu(), edges), &opts));
    return segments.count;
}

static bool has(int x1, int y1, int x2, int y2, double tolerance) {
    for (int i = 0; i < segments.count; i++) {
        txe_segment s = segments.items[i];
        if (fmin(fmax(hypot(s.x1 - x1, s.y1 - y1), hypot(s.x2 - x2, s.y2 - y2)),
                 fmax(hypot(s.x2 - x1, s.y2 - y1), hypot(s.x1 - x2, s.y1 - y2))) <= tolerance)
            return true;
    }
    return false;
}

static void a_segment_at_any_angle_has_its_own_ends(void) {
    txe_random random = {1};
    for (int round = 0; round < 40; round = test_next_round(round)) {
        int x1 = txe_random_below(&random, 120), y1 = txe_random_below(&random, 90);
        int x2 = txe_random_below(&random, 120), y2 = txe_random_below(&random, 90);
        test_trying("(%d, %d) to (%d, %d)", x1, y1, x2, y2);
        picture edges = picture_black(120, 90, 1);
        paint_segment(edges, x1, y1, x2, y2);
        bool long_enough = hypot(x2 - x1, y2 - y1) >= 30;
        CHECK(find(edges, 30, 0) == long_enough && has(x1, y1, x2, y2, 0) == long_enough);
    }
}

static void a_long_one_between_two_angles_is_whole(void) {
    picture edges = picture_black(900, 20, 1);
    paint_segment(edges, 0, 4, 899, 12);
    CHECK(find(edges, 30, 3) == 1 && has(0, 4, 899, 12, 0));
}

static void a_great_least_length_does_not_lose_one_between_two_angles(void) {
    picture edges = picture_black(900, 20, 1);
    paint_segment(edges, 0, 4, 899, 12);
    CHECK(find(edges, 800, 0) == 1 && has(0, 4, 899, 12, 0));
}

static void dashes_that_step_by_one_row_are_whole(void) {
    txe_random random = {3};
    for (int round = 0; round < 12; round = test_next_round(round)) {
        picture edges = picture_black(240, 12, 1);
        int dashes[3][4], way = round % 2 ? 1 : -1;
        for (int i = 0; i < 3; i++) {
            int *d = dashes[i];
            d[0] = 80 * i;
            d[1] = 5 + way * i;
            d[2] = d[0] + 32 + txe_random_below(&random, 40);
            d[3] = d[1] + way * txe_random_below(&random, 2);
            paint_segment(edges, d[0], d[1], d[2], d[3]);
        }
        CHECK(find(edges, 30, 3) == 3);
        for (int i = 0; i < 3; i++)
            CHECK(has(dashes[i][0], dashes[i][1], dashes[i][2], dashes[i][3], 0));
    }
}

static void only_the_range_of_angles_is_listed(void) {
    picture edges = picture_black(160, 90, 1);
    for (int i = 0; i < 5; i++) /* From 4 degrees left to 4 right of upright. */
        paint_segment(edges, 20 + 30 * i, 2, 26 + 27 * i, 87);
    txe_hough_segments_opts opts = txe_hough_segments_defaults();
    opts.min_theta = -2;
    opts.max_theta = 0;
    CHECK_OK(test_gpu(), txe_hough_segments(&segments, picture_upload(test_gpu(), edges), &opts));
    CHECK(segments.count == 2 && has(50, 2, 53, 87, 0) && has(80, 2, 80, 87, 0));
}

static void gaps_are_bridged_up_to_the_largest(void) {
    picture edges = picture_black(160, 10, 1);
    paint_segment(edges, 5, 4, 49, 4);
    paint_segment(edges, 55, 4, 99, 4);
    paint_segment(edges, 106, 4, 140, 4);
    CHECK(find(edges, 30, 4) == 3);
    CHECK(find(edges, 35, 4) == 2);
    CHECK(find(edges, 30, 5) == 2 && has(5, 4, 99, 4, 0) && segments.items[1].x1 == 106);
    CHECK(find(edges, 30, 6) == 1 && has(5, 4, 140, 4, 0));
}

static void wide_empty_gaps_count_towards_the_length(void) {
    picture edges = picture_black(80, 10, 1);
    paint_segment(edges, 2, 4, 7, 4);
    paint_segment(edges, 56, 4, 61, 4);
    txe_hough_segments_opts opts = txe_hough_segments_defaults();
    opts.min_length = 55;
    opts.votes = 10;
    for (int gap = 47; gap <= 48; gap++) {
        opts.max_gap = (float)gap;
        CHECK_OK(test_gpu(),
                 txe_hough_segments(&segments, picture_upload(test_gpu(), edges), &opts));
        CHECK(has(2, 4, 61, 4, 0) == (gap == 48));
    }
}

static void crossing_segments_stand_out_from_speckle(void) {
    txe_random random = {2};
    picture edges = picture_speckle(&random, 200, 150, 0.02);
    paint_segment(edges, 10, 20, 180, 130);
    paint_segment(edges, 30, 140, 150, 8);
    paint_segment(edges, 100, 5, 103, 145);
    CHECK(find(edges, 40, 3) == 3);
    CHECK(has(10, 20, 180, 130, 4) && has(30, 140, 150, 8, 4) && has(100, 5, 103, 145, 4));
}

static void a_thick_line_is_one_segment(void) {
    for (int thickness = 2; thickness <= 4; thickness++) {
        test_trying("%d pixels thick", thickness);
        picture edges = picture_black(160, 60, 1);
        for (int i = 0; i < thickness; i++)
            paint_segment(edges, 10, 10 + i, 150, 45 + i);
        CHECK(find(edges, 30, 3) == 1 && has(10, 11, 150, 46, 2));
    }
    txe_segment_list_free(&segments);
}

TEST_CASES(CASE(a_segment_at_any_angle_has_its_own_ends),
           CASE(a_long_one_between_two_angles_is_whole),
           CASE(a_great_least_length_does_not_lose_one_between_two_angles),
           CASE(dashes_that_step_by_one_row_are_whole), CASE(only_the_range_of_angles_is_listed),
           CASE(gaps_are_bridged_up_to_the_largest), CASE(wide_empty_gaps_count_towards_the_length),
           CASE(crossing_segments_stand_out_from_speckle), CASE(a_thick_line_is_one_segment));
