#include "tests/detect/shapes.h"

constexpr double DEGREE = M_PI / 180;

static txe_line_list lines;

static void find(txe_context *ctx, picture edges, const txe_hough_lines_opts *opts) {
    CHECK_OK(ctx, txe_hough_lines(&lines, picture_upload(ctx, edges), opts));
}

typedef struct {
    int *counts; /* With an empty row and column all around. */
    int angles, reach;
} accumulator;

static int *cell(accumulator a, int angle, int rho) {
    return &a.counts[(angle + 1) * (2 * a.reach + 3) + rho + a.reach + 1];
}

/* The textbook transform, in the floats that OpenCV uses. */
static accumulator vote(picture edges, const txe_hough_lines_opts *opts, int angles) {
    accumulator a = {.angles = angles,
                     .reach = (int)((edges.width + edges.height) / opts->rho) + 1};
    a.counts = test_alloc(sizeof(int) * (angles + 2) * (2 * a.reach + 3));
    float theta = (float)(opts->min_theta * DEGREE);
    for (int angle = 0; angle < angles; angle++, theta += (float)(opts->theta * DEGREE)) {
        float c = (float)(cos((double)theta) * (1 / opts->rho));
        float s = (float)(sin((double)theta) * (1 / opts->rho));
        for (int y = 0; y < edges.height; y++)
            for (int x = 0; x < edges.width; x++)
                *cell(a, angle, (int)lrintf((float)x * c + (float)y * s)) +=
                    *picture_at(edges, x, y) != 0;
    }
    return a;
}

static bool is_peak(accumulator a, int angle, int rho, int votes) {
    int count = *cell(a, angle, rho);
    return count > votes && count > *cell(a, angle, rho - 1) && count >= *cell(a, angle, rho + 1) &&
           count > *cell(a, angle - 1, rho) && count >= *cell(a, angle + 1, rho);
}

static void check_every_peak(txe_context *ctx, picture edges, txe_hough_lines_opts opts,
                             int angles) {
    opts.suppress = 0;
    opts.max = TXE_MAX_PIXELS;
    find(ctx, edges, &opts);
    accumulator a = vote(edges, &opts, angles);
    int peaks = 0;
    for (int angle = 0; angle < angles; angle++)
        for (int rho = -a.reach; rho <= a.reach; rho++)
            peaks += is_peak(a, angle, rho, opts.votes);
    CHECK_THAT(lines.count == peaks, "%d lines, and %d peaks", lines.count, peaks);
    for (int i = 0; i < lines.count; i++) {
        txe_line line = lines.items[i];
        int angle = (int)lround((line.theta / DEGREE - opts.min_theta) / opts.theta);
        int rho = (int)lround(line.rho / opts.rho);
        CHECK(is_peak(a, angle, rho, opts.votes) && line.votes == *cell(a, angle, rho));
        CHECK(i == 0 || line.votes <= lines.items[i - 1].votes);
    }
}

static void peaks_and_votes_equal_the_cpus(void) {
    static const struct {
        float rho, theta, min_theta, max_theta;
        int angles;
    } grids[] = {{1, 1, 0, 180, 180}, {2, 3, 0, 180, 60},     {0.5F, 7, 0, 180, 26},
                 {1, 1, -30, 30, 61}, {1, 0.3F, 80, 100, 67}, {3.7F, 5, -180, 0, 36},
                 {1, 1, 90, 90, 1}};
    txe_random random = {1};
    for (int round = 0; round < 28; round = test_next_round(round)) {
        int grid = round % TXE_COUNT(grids);
        txe_hough_lines_opts opts = {.votes = round % 3,
                                     .rho = grids[grid].rho,
                                     .theta = grids[grid].theta,
                                     .min_theta = grids[grid].min_theta,
                                     .max_theta = grids[grid].max_theta};
        picture edges = picture_awkward_mask(&random, round, round % 2 ? 0.05 : 0.5);
        test_trying("%dx%d, grid %d", edges.width, edges.height, grid);
        check_every_peak(round % 8 == 3 ? gpu_for(3) : test_gpu(), edges, opts, grids[grid].angles);
    }
}

/* Nearly every stretch is skipped here, so one that is skipped wrongly loses a peak. */
static void lone_pixels_vote_at_every_angle(void) {
    txe_random random = {2};
    for (int round = 0; round < 24; round = test_next_round(round)) {
        txe_hough_lines_opts opts = {
            .rho = round % 4 == 3 ? 3.7F : 1, .theta = 1, .max_theta = 180};
        picture edges = picture_speckle(&random, 150 + round, 100 + round, 0.002);
        test_trying("round %d", round);
        check_every_peak(test_gpu(), edges, opts, 180);
    }
}

static void counts_do_not_saturate(void) {
    txe_hough_lines_opts opts = txe_hough_lines_defaults();
    opts.theta = 45;
    check_every_peak(test_gpu(), picture_filled(700, 300, 255), opts, 4);
    CHECK(lines.items[0].votes == 700);
    opts.rho = 32;
    check_every_peak(test_gpu(), picture_filled(700, 300, 255), opts, 4);
    CHECK(lines.items[0].votes >= 32 * 700);
}

static void rho_is_not_half_a_step_low(void) {
    picture edges = picture_black(3, 3, 1);
    paint_segment(edges, 1, 0, 1, 2);
    txe_hough_lines_opts opts = txe_hough_lines_defaults();
    opts.votes = 2;
    opts.rho = 0.5F;
    opts.theta = 45;
    find(test_gpu(), edges, &opts);
    CHECK(lines.count == 1 && lines.items[0].theta == 0 && lines.items[0].rho == 1);
}

static void a_line_on_the_seam_is_one_entry(void) {
    picture edges = picture_black(60, 200, 1);
    paint_segment(edges, 20, 0, 21, 199);
    txe_hough_lines_opts opts = txe_hough_lines_defaults();
    opts.votes = 70;
    opts.suppress = 0;
    find(test_gpu(), edges, &opts);
    CHECK(lines.count == 2 && fabs(lines.items[0].theta - lines.items[1].theta) > 178.5 * DEGREE);
    opts.suppress = 2;
    find(test_gpu(), edges, &opts);
    CHECK(lines.count == 1 && lines.items[0].votes >= 100);
}

static bool are_near(txe_line a, txe_line b, const txe_hough_lines_opts *opts) {
    for (int turn = -1; turn <= 1; turn++)
        if (fabs(a.rho - (turn ? -b.rho : b.rho)) / opts->rho < opts->suppress + 0.01 &&
            fabs((a.theta - b.theta) / DEGREE + 180 * turn) / opts->theta < opts->suppress + 0.01)
            return true;
    return false;
}

static void a_peak_goes_if_a_stronger_one_is_near(void) {
    static const int reaches[] = {2, 1, 5, 40, 100};
    txe_random random = {3};
    for (int round = 0; round < 30; round = test_next_round(round)) {
        txe_hough_lines_opts opts = {.votes = 3,
                                     .rho = round % 4 ? 1 : 0.5F,
                                     .theta = round % 3 ? 7 : 2,
                                     .max_theta = 180,
                                     .max = TXE_MAX_PIXELS};
        picture edges = picture_speckle(&random, 150 + round, 20 + 3 * round, 0.02);
        test_trying("round %d", round);
        find(test_gpu(), edges, &opts);
        int count = lines.count, kept = 0;
        size_t bytes = count * sizeof(txe_line);
        const txe_line *all = memcpy(test_alloc(bytes), lines.items, bytes);
        opts.suppress = reaches[round % TXE_COUNT(reaches)];
        find(test_gpu(), edges, &opts);
        for (int i = 0; i < count; i++) {
            int stronger = 0;
            while (stronger < i && !are_near(all[stronger], all[i], &opts))
                stronger++;
            if (stronger < i)
                continue;
            CHECK(kept < lines.count && lines.items[kept].rho == all[i].rho &&
                  lines.items[kept].theta == all[i].theta);
            kept++;
        }
        CHECK(kept == lines.count && kept < count);
    }
}

static void a_cut_list_keeps_the_strongest(void) {
    picture edges = picture_black(200, 40, 1);
    for (int i = 0; i < 4; i++)
        paint_segment(edges, 0, 5 + 10 * i, 150 + 10 * i, 5 + 10 * i);
    txe_hough_lines_opts opts = txe_hough_lines_defaults();
    opts.max = 4;
    find(test_gpu(), edges, &opts);
    CHECK(lines.count == 4 && !lines.truncated);
    opts.max = 2;
    find(test_gpu(), edges, &opts);
    CHECK(lines.count == 2 && lines.truncated);
    CHECK(lines.items[0].votes == 181 && lines.items[0].rho == 35 && lines.items[1].votes == 171);
}

static void wrong_calls_leave_an_empty_list(void) {
    txe_context *ctx = test_gpu_with(0, 256);
    txe_hough_lines_opts opts = txe_hough_lines_defaults();
    txe_image *edges = picture_upload(ctx, picture_filled(200, 9, 1));
    CHECK_OK(ctx, txe_hough_lines(&lines, edges, nullptr));
    CHECK(lines.count > 0);
    opts.rho = 0.25F;
    CHECK_FAILS(ctx, txe_hough_lines(&lines, edges, &opts), TXE_ERR_LIMIT, "larger steps");
    CHECK(lines.count == 0);
    opts.min_theta = -1;
    CHECK_FAILS(ctx, txe_hough_lines(&lines, edges, &opts), TXE_ERR_ARGUMENT, "max_theta");
    CHECK_FAILS(ctx, txe_hough_lines(nullptr, edges, nullptr), TXE_ERR_ARGUMENT, "list is NULL");
    CHECK_FAILS(ctx, txe_hough_lines(&lines, picture_upload(ctx, picture_black(9, 9, 3)), nullptr),
                TXE_ERR_ARGUMENT, "put gray before it");
    CHECK(txe_hough_lines(&lines, nullptr, nullptr) == TXE_ERR_ARGUMENT);
    txe_line_list_free(&lines);
    txe_line_list_free(&lines);
}

TEST_CASES(CASE(peaks_and_votes_equal_the_cpus), CASE(lone_pixels_vote_at_every_angle),
           CASE(counts_do_not_saturate), CASE(rho_is_not_half_a_step_low),
           CASE(a_line_on_the_seam_is_one_entry), CASE(a_peak_goes_if_a_stronger_one_is_near),
           CASE(a_cut_list_keeps_the_strongest), CASE(wrong_calls_leave_an_empty_list));
