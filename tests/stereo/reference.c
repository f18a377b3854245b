#include "tests/stereo/reference.h"

#include <limits.h>

/* `depth` numbers for each pixel. */
typedef struct {
    int width, height, depth;
    int *values;
} grid;

enum {
    LUMA = 3
};

static const int side_x[] = {0, 0, -1, 1}, side_y[] = {-1, 1, 0, 0};

#define FOR_EACH_PIXEL(g)                                                                          \
    for (int y = 0; y < (g).height; y++)                                                           \
        for (int x = 0; x < (g).width; x++)

static grid new_grid(int width, int height, int depth) {
    return (grid){width, height, depth, test_alloc(sizeof(int) * width * height * depth)};
}

static bool inside(grid g, int x, int y) {
    return x >= 0 && y >= 0 && x < g.width && y < g.height;
}

static int *at(grid g, int x, int y) {
    size_t pixel = (size_t)txe_clamp(y, 0, g.height - 1) * g.width + txe_clamp(x, 0, g.width - 1);
    return g.values + pixel * g.depth;
}

static grid coarsen(grid fine, int divisor, int cap) {
    grid g = new_grid((fine.width + 1) / 2, (fine.height + 1) / 2, fine.depth);
    FOR_EACH_PIXEL(g) {
        for (int i = 0; i < g.depth; i++) {
            int sum = divisor / 2;
            for (int part = 0; part < 4; part++)
                sum += at(fine, 2 * x + part % 2, 2 * y + part / 2)[i];
            at(g, x, y)[i] = txe_min(sum / divisor, cap);
        }
    }
    return g;
}

static grid guide_of(picture p, bool half_size) {
    grid g = new_grid(p.width, p.height, 4);
    FOR_EACH_PIXEL(g) {
        int *to = at(g, x, y);
        for (int channel = 0; channel < 3; channel++)
            to[channel] = picture_at(p, x, y)[channel % p.channels];
        to[LUMA] = (77 * to[0] + 150 * to[1] + 29 * to[2] + 128) / 256;
    }
    return half_size ? coarsen(g, 4, 255) : g;
}

static double brightness(grid guide) {
    int sum = 1;
    for (int y = 0; y < 128; y++)
        for (int x = 0; x < 128; x++)
            sum += at(guide, x * guide.width / 128, y * guide.height / 128)[LUMA];
    return sum;
}

static grid brightened_luma(grid guide, grid other) {
    int gain = (int)lround(256 * fmin(fmax(brightness(other) / brightness(guide), 1), 4));
    grid g = new_grid(guide.width, guide.height, 1);
    FOR_EACH_PIXEL(g) {
        *at(g, x, y) = txe_min((at(guide, x, y)[LUMA] * gain + 128) / 256, 255);
    }
    return g;
}

static int census(grid luma, int x, int y, int side) {
    return txe_clamp(*at(luma, x + 2 * side_x[side], y + side_y[side]) - *at(luma, x, y), -4, 4);
}

static int gradient(grid luma, int x, int y, int down) {
    return *at(luma, x + !down, y + down) - *at(luma, x - !down, y - down);
}

static int data_cost(grid left, grid right, int x, int y, int disparity) {
    int match = x - disparity, unlike = 0, slopes = 0;
    if (match < 0)
        return 36;
    for (int side = 0; side < TXE_SIDE_COUNT; side++)
        unlike += abs(census(left, x, y, side) - census(right, match, y, side));
    for (int down = 0; down < 2; down++)
        slopes += txe_min(abs(gradient(left, x, y, down) - gradient(right, match, y, down)), 6);
    return (int)lround(fmin(1.5 * unlike, 17) + slopes +
                       0.5 * txe_min(abs(*at(left, x, y) - *at(right, match, y)), 14));
}

static int penalty(int usual, double most_relief, const int *a, const int *b) {
    int edge = txe_max(abs(a[0] - b[0]), txe_max(abs(a[1] - b[1]), abs(a[2] - b[2])));
    return (int)lround(usual * (1 - most_relief * fmin(edge / 32.0, 1)));
}

static void send(int *message, const int *costs, int labels, int step, int jump) {
    int least = INT_MAX;
    for (int to = 0; to < labels; to++) {
        message[to] = INT_MAX;
        for (int from = 0; from < labels; from++) {
            int change = from == to ? 0 : abs(from - to) == 1 ? txe_min(step, jump) : jump;
            message[to] = txe_min(message[to], costs[from] + change);
        }
        least = txe_min(least, message[to]);
    }
    for (int to = 0; to < labels; to++)
        message[to] -= least;
}

static void iterate(const grid *received, grid data, grid guide, int colour,
                    const txe_stereo_opts *opts) {
    FOR_EACH_PIXEL(data) {
        for (int side = 0; side < TXE_SIDE_COUNT && (x + y) % 2 == colour; side++) {
            int to_x = x + side_x[side], to_y = y + side_y[side], costs[TXE_MAX_DISPARITIES];
            if (!inside(data, to_x, to_y))
                continue;
            for (int i = 0; i < data.depth; i++) {
                costs[i] = at(data, x, y)[i];
                for (int other = 0; other < TXE_SIDE_COUNT; other++)
                    costs[i] += other == side ? 0 : at(received[other], x, y)[i];
            }
            const int *here = at(guide, x, y), *there = at(guide, to_x, to_y);
            send(at(received[side ^ 1], to_x, to_y), costs, data.depth,
                 penalty(opts->step_penalty, 0.5, here, there),
                 penalty(opts->jump_penalty, 0.75, here, there));
        }
    }
}

static grid inherit(grid coarse, grid like) {
    grid g = new_grid(like.width, like.height, like.depth);
    FOR_EACH_PIXEL(g) {
        memcpy(at(g, x, y), at(coarse, x / 2, y / 2), g.depth * sizeof(int));
    }
    return g;
}

static void read_out(txe_stereo_beliefs *out, const grid *received, grid data, int x, int y) {
    for (int i = 0; i < out->count; i++) {
        out->belief[i] = out->data[i] = at(data, x, y)[i];
        for (int side = 0; side < TXE_SIDE_COUNT; side++) {
            int to_x = x + side_x[side], to_y = y + side_y[side];
            out->belief[i] += out->received[side][i] = at(received[side], x, y)[i];
            if (inside(data, to_x, to_y))
                out->sent[side][i] = at(received[side ^ 1], to_x, to_y)[i];
        }
    }
}

txe_stereo_beliefs reference_probe(picture left, picture right, txe_stereo_point point,
                                   const txe_stereo_opts *opts) {
    int scale = opts->half_size ? 2 : 1, first = opts->min_disparity / scale;
    int labels = (opts->min_disparity + opts->disparities - 1) / scale - first + 1;
    grid guides[8] = {guide_of(left, opts->half_size)}, other = guide_of(right, opts->half_size);
    grid ours = brightened_luma(guides[0], other), theirs = brightened_luma(other, guides[0]);
    grid data[8] = {new_grid(ours.width, ours.height, labels)};
    FOR_EACH_PIXEL(ours) {
        for (int i = 0; i < labels; i++)
            at(data[0], x, y)[i] = data_cost(ours, theirs, x, y, first + i);
    }
    for (int level = 1; level < opts->levels; level++) {
        data[level] = coarsen(data[level - 1], level <= 2 ? 2 : 4, 255 - 3 * opts->jump_penalty);
        guides[level] = coarsen(guides[level - 1], 4, 255);
    }

    grid nothing = new_grid(1, 1, labels), received[] = {nothing, nothing, nothing, nothing};
    for (int level = opts->levels - 1; level >= point.level; level--) {
        for (int side = 0; side < TXE_SIDE_COUNT; side++)
            received[side] = inherit(received[side], data[level]);
        int iterations = txe_min(opts->iterations << level, opts->coarse_iterations);
        for (int i = 0; i < (level == point.level ? point.iteration : iterations); i++)
            iterate(received, data[level], guides[level], i % 2, opts);
    }
    txe_stereo_beliefs out = {labels, first * scale, scale, .iteration = point.iteration};
    int block = scale << point.level;
    read_out(&out, received, data[point.level], point.x / block, point.y / block);
    return out;
}
