#include "detect/detector.h"

#include <stdlib.h>
#include <string.h>

txe_status txe_found_resize(txe_found *found, txe_context *ctx, int count, int max,
                            size_t item_size) {
    int kept = txe_min(count, max);
    TXE_TRY(txe_buffer_reserve(&found->items, kept * item_size, txe_error_of(ctx)));
    found->count = kept;
    found->truncated = count > max;
    return TXE_OK;
}

txe_status txe_found_best(txe_found *found, txe_context *ctx, void *items, int count, int max,
                          size_t item_size, int (*compare)(const void *, const void *)) {
    if (count == 0)
        return TXE_OK;
    qsort(items, count, item_size, compare);
    TXE_TRY(txe_found_resize(found, ctx, count, max, item_size));
    memcpy(found->items.data, items, found->count * item_size);
    return TXE_OK;
}

static txe_status find(const txe_detector *detector, txe_found *found, const txe_image *src,
                       const void *opts) {
    *found = (txe_found){.items = found->items};
    txe_status status = detector->find(found, src, opts);
    if (status != TXE_OK)
        *found = (txe_found){.items = found->items};
    return status;
}

txe_status txe_detect(const txe_detector *detector, txe_found *found, const txe_image *src,
                      const void *opts) {
    txe_any_opts checked;
    TXE_TRY(txe_op_check(detector->op, txe_image_context(src), src, opts, &checked));
    if (!found)
        return txe_fail(src->ctx, TXE_ERR_ARGUMENT, "%s: the list is NULL",
                        detector->op->info.name);
    return find(detector, found, src, &checked);
}

txe_status txe_detector_start(txe_stage *stage) {
    stage->state = calloc(1, sizeof(txe_detection));
    return stage->state ? TXE_OK : txe_fail_memory(stage->ctx);
}

txe_status txe_detector_run(const txe_detector *detector, txe_stage *stage,
                            const txe_image *frame) {
    txe_detection *detection = stage->state;
    txe_found *found = &detection->found;
    detection->shape = frame->shape;
    TXE_TRY(find(detector, found, frame, stage->opts));
    double *values;
    TXE_TRY(txe_stage_report(&values, stage,
                             (txe_result){.key = detector->op->info.name,
                                          .fields = detector->fields,
                                          .field_count = detector->field_count,
                                          .is_list = true,
                                          .truncated = found->truncated,
                                          .count = found->count}));
    for (int i = 0; i < found->count; i++)
        values = detector->describe(values, found->items.data, i);
    return TXE_OK;
}

void txe_detector_stop(txe_stage *stage) {
    txe_detection *detection = stage->state;
    if (detection)
        txe_buffer_free(&detection->found.items);
    free(detection);
}

static void free_scratch(void *slot) {
    for (int i = 0; i < TXE_SCRATCH_COUNT; i++)
        txe_buffer_free((txe_buffer *)slot + i);
}

void *txe_scratch(txe_context *ctx, txe_scratch_use use, size_t size) {
    static const char key;
    txe_buffer *buffers =
        txe_context_slot(ctx, &key, TXE_SCRATCH_COUNT * sizeof *buffers, free_scratch);
    if (buffers && txe_buffer_reserve(&buffers[use], size ? size : 1, txe_error_of(ctx)) == TXE_OK)
        return buffers[use].data;
    (void)txe_fail_memory(ctx);
    return nullptr;
}

txe_status txe_check_working_size(const txe_image *src, const char *who, int columns, int rows,
                                  const char *cure) {
    if (txe_fits_texture(src->ctx, (txe_shape){TXE_FORMAT_TEXELS, columns, rows}))
        return TXE_OK;
    return txe_fail(
        src->ctx, TXE_ERR_LIMIT,
        "%s: an image of %dx%d needs a texture of %dx%d, and this GPU's limit is %d; %s", who,
        src->shape.width, src->shape.height, columns, rows,
        txe_context_info(src->ctx).max_texture_size, cure);
}
