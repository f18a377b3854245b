/* Point clouds as binary PLY. */
#include <endian.h>
#include <math.h>
#include <stdlib.h>

#include <texeleye/stereo.h>

#include "core/context.h"
#include "io/output.h"

typedef struct {
    int width, height;
    float *depths;
    uint8_t *colours; /* RGB, or null. */
    const txe_stereo_rig *rig;
} cloud;

static void write_header(FILE *file, const cloud *c) {
    size_t count = 0;
    for (size_t i = 0; i < (size_t)c->width * c->height; i++)
        count += !isnan(c->depths[i]);
    fprintf(file,
            "ply\nformat binary_little_endian 1.0\ncomment metres; x right, y down, z forward\n"
            "element vertex %zu\nproperty float x\nproperty float y\nproperty float z\n%s"
            "end_header\n",
            count,
            c->colours ? "property uchar red\nproperty uchar green\nproperty uchar blue\n" : "");
}

static void write_point(FILE *file, const cloud *c, int x, int y) {
    size_t index = (size_t)y * c->width + x;
    float z = c->depths[index];
    if (isnan(z))
        return;
    union {
        float value;
        uint32_t bits;
    } point[] = {{(float)((x - c->rig->centre_x) * z / c->rig->focal_x)},
                 {(float)((y - c->rig->centre_y) * z / c->rig->focal_y)},
                 {z}};
    for (int i = 0; i < TXE_COUNT(point); i++)
        point[i].bits = htole32(point[i].bits);
    fwrite(point, sizeof point, 1, file);
    if (c->colours)
        fwrite(c->colours + 3 * index, 3, 1, file);
}

static txe_status save(const char *path, const cloud *c, const txe_image *disparity,
                       const txe_image *picture) {
    txe_context *ctx = txe_image_context(disparity);
    if (!c->depths || (picture && !c->colours))
        return txe_fail_memory(ctx);
    TXE_TRY(txe_stereo_depth(c->depths, disparity, 0, c->height, c->rig));
    txe_view colours = txe_view_of(c->colours, TXE_LAYOUT_RGB, c->width, c->height, 0);
    if (picture)
        TXE_TRY(txe_download(&colours, picture));

    txe_output output;
    TXE_TRY(txe_output_open(&output, path, txe_error_of(ctx)));
    write_header(output.file, c);
    for (int y = 0; y < c->height; y++)
        for (int x = 0; x < c->width; x++)
            write_point(output.file, c, x, y);
    return txe_output_close(&output, TXE_OK, txe_error_of(ctx));
}

txe_status txe_cloud_save(const char *path, const txe_image *disparity, const txe_image *picture,
                          const txe_stereo_rig *rig) {
    if (!disparity)
        return TXE_ERR_ARGUMENT;
    txe_context *ctx = txe_image_context(disparity);
    if (!path || (picture && txe_image_context(picture) != ctx))
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "cloud: it needs a path, and images of one context");
    cloud c = {txe_image_width(disparity), txe_image_height(disparity), .rig = rig};
    size_t pixels = (size_t)txe_max(c.width * c.height, 1);
    c.depths = malloc(pixels * sizeof *c.depths);
    c.colours = picture ? malloc(pixels * 3) : nullptr;
    txe_status status = save(path, &c, disparity, picture);
    free(c.depths);
    free(c.colours);
    return status;
}
