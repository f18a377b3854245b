#include "tests/detect/shapes.h"

static txe_corner_list corners, all;

/* The highest threshold at which nine pixels in a row on the ring all differ one way. */
static int score_at(picture p, int x, int y, int threshold) {
    static const int ring[16] = {0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1};
    if (x < 3 || y < 3 || x >= p.width - 3 || y >= p.height - 3)
        return 0;
    int best = 0;
    for (int start = 0; start < 16; start++) {
        int least = 255, most = -255;
        for (int i = start; i < start + 9; i++) {
            int change =
                *picture_at(p, x + ring[i % 16], y + ring[(i + 4) % 16]) - *picture_at(p, x, y);
            least = txe_min(least, change);
            most = txe_max(most, change);
        }
        best = txe_max(best, txe_max(least, -most));
    }
    return best > threshold ? best - 1 : 0;
}

static int kept_score(picture p, int x, int y, int threshold) {
    int score = score_at(p, x, y, threshold);
    for (int i = 0; i < 9 && score; i++)
        if (i != 4 && score_at(p, x + i % 3 - 1, y + i / 3 - 1, threshold) >= score)
            return 0;
    return score;
}

static void find(txe_corner_list *list, txe_context *ctx, picture p, txe_fast_corners_opts opts) {
    CHECK_OK(ctx, txe_fast_corners(list, picture_upload(ctx, p), &opts));
}

static void check(txe_context *ctx, picture p, int threshold) {
    test_trying("%dx%d, threshold %d", p.width, p.height, threshold);
    find(&corners, ctx, p,
         (txe_fast_corners_opts){threshold, .per_cell = 1, .max = TXE_MAX_PIXELS});
    int count = 0;
    for (int i = 0; i < p.width * p.height; i++)
        count += kept_score(p, i % p.width, i / p.width, threshold) > 0;
    CHECK_THAT(corners.count == count, "%d corners, and there are %d", corners.count, count);
    for (int i = 0; i < count; i++) {
        txe_corner c = corners.items[i];
        CHECK(c.score > 0 && c.score == kept_score(p, c.x, c.y, threshold));
        CHECK(i == 0 || c.score <= corners.items[i - 1].score);
    }
}

static void they_equal_the_definition(void) {
    txe_random random = {1};
    for (int round = 0; round < 48; round = test_next_round(round)) {
        picture p = picture_awkward_mask(&random, round % 23, round % 3 ? 1 : 0.3);
        check(gpu_for(round), p, round % 5 ? txe_random_below(&random, 80) : 0);
    }
}

static void an_image_past_the_texture_limit_has_no_seams(void) {
    txe_random random = {4};
    check(test_gpu_with(0, 64), picture_speckle(&random, 531, 140, 1), 30);
}

static void a_cut_list_keeps_the_strongest(void) {
    txe_random random = {2};
    picture p = picture_noise(&random, 100, 80, 1);
    txe_fast_corners_opts opts = txe_fast_corners_defaults();
    find(&all, test_gpu(), p, opts);
    opts.max = 50;
    find(&corners, test_gpu(), p, opts);
    CHECK(!all.truncated && corners.truncated && corners.count == 50);
    CHECK(memcmp(corners.items, all.items, 50 * sizeof *all.items) == 0);
}

static void a_grid_keeps_the_best_of_each_cell(void) {
    txe_random random = {3};
    picture p = picture_noise(&random, 110, 75, 1);
    txe_fast_corners_opts opts = txe_fast_corners_defaults();
    find(&all, test_gpu(), p, opts);
    opts.grid = 20;
    opts.per_cell = 2;
    find(&corners, test_gpu(), p, opts);
    CHECK(corners.count == 6 * 4 * 2 && !corners.truncated);
    int seen[4][6] = {}, next = 0;
    for (const txe_corner *c = all.items; c < all.items + all.count; c++)
        if (seen[c->y / 20][c->x / 20]++ < 2)
            CHECK(memcmp(c, &corners.items[next++], sizeof *c) == 0);
    txe_corner_list_free(&corners);
    txe_corner_list_free(&all);
}

TEST_CASES(CASE(they_equal_the_definition), CASE(an_image_past_the_texture_limit_has_no_seams),
           CASE(a_cut_list_keeps_the_strongest), CASE(a_grid_keeps_the_best_of_each_cell));
