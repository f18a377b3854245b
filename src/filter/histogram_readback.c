/* A CPU adds to about one counter in a cycle, so each counter here is for a pair of pixels. They
 * are bytes, and a photo's pairs lie near the diagonal, which keeps them in the first cache. */
#include <string.h>

#include "filter/histogram_methods.h"

typedef struct {
    txe_readback *readback;
    uint8_t pairs[256 * 256];
} workspace;

static void destroy_workspace(void *work) {
    txe_readback_destroy(((workspace *)work)->readback);
}

static inline void count_pair(uint32_t *counts, uint8_t *pairs, const uint8_t *pixels) {
    uint16_t pair;
    memcpy(&pair, pixels, sizeof pair);
    if (__builtin_expect(++pairs[pair] == 0, 0)) {
        counts[pair & 255] += 256;
        counts[pair >> 8] += 256;
    }
}

static void add_rest(uint32_t *counts, const uint8_t *pairs) {
    uint16_t columns[256] = {};
    for (int first = 0; first < 256; first++, pairs += 256) {
        uint16_t row = 0;
        for (int second = 0; second < 256; second++) {
            row += pairs[second];
            columns[second] += pairs[second];
        }
        counts[first] += row;
    }
    for (int second = 0; second < 256; second++)
        counts[second] += columns[second];
}

static workspace *workspace_of(txe_context *ctx) {
    static const char key = 0;
    return txe_context_slot(ctx, &key, sizeof(workspace), destroy_workspace);
}

txe_status txe_count_begin(const txe_image *plane) {
    workspace *work = workspace_of(plane->ctx);
    if (!work)
        return txe_fail_memory(plane->ctx);
    if (!work->readback)
        TXE_TRY(txe_readback_create(&work->readback, plane->ctx));
    return txe_readback_begin(work->readback, plane, &(txe_view){.layout = TXE_LAYOUT_GREY});
}

txe_status txe_count_end(uint32_t *counts, txe_context *ctx) {
    workspace *work = workspace_of(ctx);
    memset(work->pairs, 0, sizeof work->pairs);
    txe_view view;
    TXE_TRY(txe_readback_end(&view, work->readback));

    /* Four distant runs at once seldom wait for the same counter. */
    size_t run = view.stride * view.height / 4;
    const uint8_t *pixels = view.pixels;
    for (const uint8_t *end = pixels + run; pixels < end; pixels += 2) {
        count_pair(counts, work->pairs, pixels);
        count_pair(counts, work->pairs, pixels + run);
        count_pair(counts, work->pairs, pixels + 2 * run);
        count_pair(counts, work->pairs, pixels + 3 * run);
    }
    add_rest(counts, work->pairs);
    return TXE_OK;
}
