#include <texeleye/canny.h>

#include "tests/support/picture.h"

typedef struct {
    int dx, dy, strength;
} gradient;

static gradient gradient_at(picture p, int x, int y, bool l2) {
    gradient best = {};
    for (int c = 0; c < p.channels && x >= 0 && y >= 0 && x < p.width && y < p.height; c++) {
        int dx = 0, dy = 0;
        for (int i = 0; i < 9; i++) {
            int across = i % 3 - 1, down = i / 3 - 1;
            int level = picture_get(p, x + across, y + down, c, TXE_BORDER_REPLICATE);
            dx += across * (2 - abs(down)) * level;
            dy += down * (2 - abs(across)) * level;
        }
        int strength = l2 ? dx * dx + dy * dy : abs(dx) + abs(dy);
        if (strength > best.strength)
            best = (gradient){dx, dy, strength};
    }
    return best;
}

/* The gradient's size where it peaks along its direction, and 0 elsewhere. */
static double peak_at(picture p, int x, int y, bool l2) {
    gradient here = gradient_at(p, x, y, l2);
    double slope = abs(here.dy) * 32768.0 / abs(here.dx);
    int down = slope >= 13573, across = slope <= 13573 + 65536;
    bool diagonal = down && across;
    if (diagonal && here.dx * here.dy < 0)
        across = -1;
    bool peaks = here.strength > gradient_at(p, x - across, y - down, l2).strength &&
                 here.strength + !diagonal > gradient_at(p, x + across, y + down, l2).strength;
    return !peaks ? 0 : l2 ? sqrt(here.strength) : here.strength;
}

static picture reference(picture p, txe_canny_opts opts) {
    picture edges = picture_black(p.width, p.height, 1);
    int pixels = p.width * p.height, count = 0, *stack = test_alloc(pixels * sizeof *stack);
    bool *weak = test_alloc(pixels);
    for (int i = 0; i < pixels; i++) {
        double peak = peak_at(p, i % p.width, i / p.width, opts.l2);
        if (peak > opts.high)
            stack[count++] = i;
        else
            weak[i] = peak > opts.low;
    }
    while (count > 0) {
        int at = stack[--count];
        edges.bytes[at] = 255;
        for (int i = 0; i < 9; i++) {
            int x = at % p.width + i % 3 - 1, y = at / p.width + i / 3 - 1;
            if (x >= 0 && y >= 0 && x < p.width && y < p.height && weak[y * p.width + x])
                weak[stack[count++] = y * p.width + x] = false;
        }
    }
    return edges;
}

static picture edges_of(txe_context *ctx, picture p, txe_canny_opts opts) {
    txe_image *image = picture_upload(ctx, p);
    CHECK_OK(ctx, txe_canny(image, image, &opts));
    picture edges = picture_download(image);
    CHECK_PICTURE(edges, reference(p, opts), 0);
    return edges;
}

static void check_sizes(txe_context *ctx, int rounds) {
    txe_random random = {1};
    for (int round = 0; round < rounds; round = test_next_round(round)) {
        picture p = picture_awkward(&random, round, 0);
        /* Few levels make many ties. */
        for (int i = 0; round % 3 == 0 && i < p.width * p.height * p.channels; i++)
            p.bytes[i] &= 0xc0;
        float low = (float)txe_random_below(&random, 600) / 2;
        txe_canny_opts opts = {low, low + (float)txe_random_below(&random, 600), round % 5 == 0};
        test_trying("from %g to %g, l2 %d", opts.low, opts.high, opts.l2);
        edges_of(ctx, p, opts);
    }
}

static void it_equals_the_reference(void) {
    check_sizes(test_gpu(), 70);
    check_sizes(test_small_gpu(), 30);
}

static int count_set(picture p) {
    int count = 0;
    for (int i = 0; i < p.width * p.height; i++)
        count += p.bytes[i] > 0;
    return count;
}

static void one_strong_spot_lights_a_chain_of_any_length(void) {
    /* A faint ribbon that winds down the picture, and then the same with a bright end. */
    picture p = picture_black(300, 200, 1);
    for (int y = 4; y < 192; y++)
        for (int x = 4; x < 296; x++)
            *picture_at(p, x, y) = y % 8 >= 4 || (y / 8 % 2 ? x < 8 : x >= 292) ? 20 : 0;
    txe_canny_opts opts = txe_canny_defaults();
    CHECK(count_set(edges_of(test_gpu(), p, opts)) == 0);
    for (int y = 188; y < 192; y++)
        for (int x = 150; x < 175; x++)
            *picture_at(p, x, y) = (uint8_t)(45 - abs(x - 162) * 2);
    CHECK(count_set(edges_of(test_gpu(), p, opts)) > 5000);
}

TEST_CASES(CASE(it_equals_the_reference), CASE(one_strong_spot_lights_a_chain_of_any_length));
