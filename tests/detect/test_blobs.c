#include "tests/detect/shapes.h"

static txe_blob_list blobs;

/* Measures the region that holds (x, y), and clears it. */
static txe_blob flood(picture mask, int x, int y, int *stack) {
    txe_blob blob = {.left = x, .top = y};
    int right = x, bottom = y, depth = 0;
    *picture_at(mask, x, y) = 0;
    stack[depth++] = y * mask.width + x;
    while (depth > 0) {
        x = stack[--depth] % mask.width;
        y = stack[depth] / mask.width;
        blob.area++;
        blob.x += x;
        blob.y += y;
        blob.left = txe_min(blob.left, x);
        right = txe_max(right, x);
        bottom = txe_max(bottom, y);
        for (int i = 0; i < 9; i++) {
            int next_x = x + i % 3 - 1, next_y = y + i / 3 - 1;
            if (picture_get(mask, next_x, next_y, 0, TXE_BORDER_CONSTANT)) {
                *picture_at(mask, next_x, next_y) = 0;
                stack[depth++] = next_y * mask.width + next_x;
            }
        }
    }
    return (txe_blob){blob.x / blob.area,    blob.y / blob.area,   blob.area, blob.left, blob.top,
                      right - blob.left + 1, bottom - blob.top + 1};
}

static bool is_listed(txe_blob a) {
    for (const txe_blob *b = blobs.items; b < blobs.items + blobs.count; b++)
        if (a.x == b->x && a.y == b->y && a.area == b->area && a.left == b->left &&
            a.top == b->top && a.width == b->width && a.height == b->height)
            return true;
    return false;
}

static void check(txe_context *ctx, picture mask, int min_area) {
    test_trying("%dx%d", mask.width, mask.height);
    txe_find_blobs_opts opts = {min_area, TXE_MAX_PIXELS};
    CHECK_OK(ctx, txe_find_blobs(&blobs, picture_upload(ctx, mask), &opts));
    int count = 0, *stack = test_alloc(sizeof(int) * mask.width * mask.height);
    for (int i = 0; i < mask.width * mask.height; i++) {
        if (mask.bytes[i]) {
            txe_blob blob = flood(mask, i % mask.width, i / mask.width, stack);
            count += blob.area >= min_area;
            CHECK(is_listed(blob) == (blob.area >= min_area));
        }
    }
    CHECK(blobs.count == count && !blobs.truncated);
    for (int i = 1; i < count; i++)
        CHECK(blobs.items[i].area <= blobs.items[i - 1].area);
}

static void they_equal_a_flood_fill(void) {
    txe_random random = {1};
    for (int round = 0; round < 120; round = test_next_round(round))
        check(gpu_for(round),
              picture_awkward_mask(&random, round % 24, txe_random_uniform(&random)), round % 5);
}

static void a_16_bit_gpu_finds_them(void) {
    txe_random random = {2};
    check(test_gpu_with(TXE_FEATURE_HIGHP, 0), picture_speckle(&random, 2048, 20, 0.4), 1);
}

static void large_sums_are_exact(void) {
    check(test_small_gpu(), picture_filled(8192, 300, 255), 1);
    CHECK(blobs.items[0].x == 4095.5 && blobs.items[0].area == 8192 * 300);
}

static void a_mask_past_the_texture_limit_is_whole(void) {
    txe_random random = {3};
    check(test_gpu_with(0, 64), picture_speckle(&random, 701, 150, 0.42), 1);
    txe_blob_list_free(&blobs);
}

TEST_CASES(CASE(they_equal_a_flood_fill), CASE(a_16_bit_gpu_finds_them), CASE(large_sums_are_exact),
           CASE(a_mask_past_the_texture_limit_is_whole));
