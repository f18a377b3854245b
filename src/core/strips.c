#include "core/strips.h"

#include <math.h>

#include "core/gpu.h"

/* The shortest watchdogs, on vc4 and lima, allow 100 ms or more. */
constexpr double STRIP_SECONDS = 0.03;

/* What the slowest GPU that we run on does within that time. */
constexpr double SAFE_FETCHES = 8e6;

enum {
    MOST_GROWTH = 8,
    FIRST_TEXELS_OF_A_STRANGER = 256
};

static void cover(txe_rect rect) {
    glScissor(rect.x, rect.y, rect.width, rect.height);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

/* Whole rows, or a piece of one row when even a row is too much. */
static txe_rect next_strip(txe_rect rect, double done, double texels) {
    int x = (int)fmod(done, rect.width), y = (int)(done / rect.width);
    if (x > 0 || texels < rect.width)
        return (txe_rect){rect.x + x, rect.y + y, (int)fmin(fmax(texels, 1), rect.width - x), 1};
    return (txe_rect){rect.x, rect.y + y, rect.width,
                      (int)fmin(texels / rect.width, rect.height - y)};
}

static double first_texels(const txe_pace *pace, const txe_pass *pass, double cost) {
    if (pace->seconds_per_fetch > 0)
        return STRIP_SECONDS / (pace->seconds_per_fetch * cost);
    return pass->shader->standalone ? FIRST_TEXELS_OF_A_STRANGER : SAFE_FETCHES / cost;
}

void txe_cover_in_strips(txe_pace *pace, const txe_pass *pass, txe_rect rect) {
    double area = (double)rect.width * rect.height, cost = fmax(pass->cost, 1);
    bool may_be_long = pass->shader->standalone || pass->cost > 0;
    double texels = may_be_long ? first_texels(pace, pass, cost) : area;
    if (texels >= area) {
        cover(rect);
        return;
    }

    glFinish();
    int count = 0;
    double total_seconds = 0, largest = 0;
    for (double done = 0; done < area; count++) {
        txe_rect strip = next_strip(rect, done, texels);
        double drawn = (double)strip.width * strip.height, start = txe_seconds();
        cover(strip);
        glFinish();
        double seconds = fmax(txe_seconds() - start, 1e-9);
        total_seconds += seconds;
        done += drawn;
        /* A short remainder is mostly overhead, and says little about the pace. */
        largest = fmax(largest, drawn);
        if (drawn * 2 > texels || seconds > STRIP_SECONDS)
            texels = fmin(drawn * STRIP_SECONDS / seconds, largest * MOST_GROWTH);
    }
    pace->seconds_per_fetch = total_seconds / (area * cost);
    if (total_seconds > STRIP_SECONDS)
        txe_explain(pass->dst->ctx, "%s is drawn in %d strips, as it takes %.0f ms",
                    pass->shader->name, count, total_seconds * 1000);
}
