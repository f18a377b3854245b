/* Removes small patches from a disparity image. Flooding is serial work, so the CPU does it. */
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "core/transfer.h"
#include "stereo/job.h"

/* Neighbours are in one patch if they are no further apart than this. */
enum {
    MOST_STEP = TXE_DISPARITY_SCALE
};

typedef struct {
    int width, count;
    int *patch;
    uint16_t *values;
    bool *seen;
} flood;

/* Lists the patch around a pixel, and returns its size. */
static int list_patch(const flood *f, int start) {
    int size = 0;
    f->patch[size++] = start;
    f->seen[start] = true;
    for (int i = 0; i < size; i++) {
        int at = f->patch[i], x = at % f->width;
        const int neighbours[] = {at - f->width, at + f->width, x > 0 ? at - 1 : -1,
                                  x + 1 < f->width ? at + 1 : -1};
        for (int side = 0; side < TXE_COUNT(neighbours); side++) {
            int next = neighbours[side];
            if (next >= 0 && next < f->count && !f->seen[next] && f->values[next] &&
                abs(f->values[next] - f->values[at]) <= MOST_STEP) {
                f->seen[next] = true;
                f->patch[size++] = next;
            }
        }
    }
    return size;
}

static void free_buffer(void *buffer) {
    txe_buffer_free(buffer);
}

txe_status txe_remove_speckles(txe_image *disparity, int most_pixels) {
    static const char key;
    txe_context *ctx = disparity->ctx;
    txe_buffer *memory = txe_context_slot(ctx, &key, sizeof *memory, free_buffer);
    if (!memory)
        return txe_fail_memory(ctx);
    flood f = {.width = disparity->shape.width};
    f.count = f.width * disparity->shape.height;
    size_t bytes_each = sizeof *f.patch + sizeof *f.values + sizeof *f.seen;
    TXE_TRY(txe_buffer_reserve(memory, f.count * bytes_each, txe_error_of(ctx)));
    f.patch = memory->data;
    f.values = (uint16_t *)(f.patch + f.count);
    f.seen = memset(f.values + f.count, 0, f.count * sizeof *f.seen);

    TXE_TRY(txe_read_texels(f.values, 0, disparity));
    for (int start = 0; start < f.count; start++) {
        int size = f.values[start] && !f.seen[start] ? list_patch(&f, start) : 0;
        for (int i = 0; size <= most_pixels && i < size; i++)
            f.values[f.patch[i]] = 0;
    }
    return txe_write_texels(disparity, disparity->shape, f.values, 0);
}
