/* Between pattern files and boards. */
#include <stdlib.h>

#include <texeleye/filter.h>
#include <texeleye/io.h>
#include <texeleye/threshold.h>

#include "io/life_text.h"
#include "io/output.h"
#include "io/picture.h"
#include "life/life.h"

static txe_status download_cells(txe_view *cells, const txe_image *image) {
    int width = image->shape.width, height = image->shape.height;
    *cells = txe_view_of(nullptr, TXE_LAYOUT_GREY, width, height, 0);
    cells->pixels = calloc(width, height);
    return cells->pixels ? txe_download(cells, image) : txe_fail_memory(image->ctx);
}

static txe_status read_picture(txe_life_pattern *out, txe_image *image, const char *path) {
    TXE_TRY(txe_image_load(image, path));
    TXE_TRY(txe_gray(image, image));
    TXE_TRY(txe_threshold(image, image, nullptr));
    out->board.width = image->shape.width;
    out->board.height = image->shape.height;
    return download_cells(&out->cells, image);
}

/* No pattern starts as a PNG, JPEG or PNM file does, and one byte can be put back into a pipe. */
static bool starts_as_picture(FILE *file) {
    int first = ungetc(getc(file), file);
    return first == 0x89 || first == 0xff || first == 'P';
}

txe_status txe_life_pattern_load(txe_life_pattern *out, txe_context *ctx, const char *path) {
    if (!out || !ctx || !path)
        return TXE_ERR_ARGUMENT;
    *out = (txe_life_pattern){.board = txe_life_defaults()};
    FILE *file = fopen(path, "rbe");
    if (!file)
        return txe_error_errno(txe_error_of(ctx), "cannot open %s", path);
    txe_image image = txe_image_empty(ctx);
    txe_status status = starts_as_picture(file)
                            ? read_picture(out, &image, path)
                            : txe_life_read_text(out, file, path, txe_error_of(ctx));
    txe_image_reset(&image);
    fclose(file);
    if (status != TXE_OK)
        txe_life_pattern_free(out);
    return status;
}

void txe_life_pattern_free(txe_life_pattern *pattern) {
    if (!pattern)
        return;
    free(pattern->cells.pixels);
    pattern->cells = (txe_view){};
}

static txe_status save(const char *path, const txe_life *life, txe_life_pattern *pattern,
                       txe_image *image) {
    TXE_TRY(txe_life_image(image, life));
    TXE_TRY(download_cells(&pattern->cells, image));
    txe_output output;
    TXE_TRY(txe_output_open(&output, path, txe_error_of(image->ctx)));
    if (txe_has_extension(path, "cells"))
        txe_life_write_plaintext(output.file, pattern);
    else
        txe_life_write_rle(output.file, pattern);
    return txe_output_close(&output, TXE_OK, txe_error_of(image->ctx));
}

txe_status txe_life_save(const char *path, const txe_life *life) {
    if (!path || !life)
        return TXE_ERR_ARGUMENT;
    txe_life_pattern pattern = {.board = life->opts};
    txe_image image = txe_image_empty(life->texels.ctx);
    txe_status status = save(path, life, &pattern, &image);
    txe_image_reset(&image);
    txe_life_pattern_free(&pattern);
    return status;
}
