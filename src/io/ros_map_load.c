/* Where ROS 1 and Nav2 differ, this follows Nav2. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/context.h"
#include "io/nav_files.h"
#include "io/yaml_file.h"
#include "nav/geometry.h"

static txe_status read_number(double *out, txe_yaml_value root, const char *key, double low,
                              double high) {
    txe_yaml_value value;
    TXE_TRY(txe_yaml_find(&value, root, key));
    TXE_TRY(txe_yaml_number(out, value));
    txe_error *error = root.yaml->error;
    if (txe_check_between(*out, low, high, key, error) != TXE_OK)
        return txe_yaml_fail(value, "%s", error->message);
    return TXE_OK;
}

static txe_status read_image(txe_ros_header *header, txe_yaml_value root) {
    txe_yaml_value value;
    const char *name, *own = root.yaml->name, *slash = strrchr(own, '/');
    TXE_TRY(txe_yaml_find(&value, root, "image"));
    TXE_TRY(txe_yaml_text(&name, value));
    int folder = slash && *name != '/' ? (int)(slash + 1 - own) : 0;
    if (!*name || snprintf(header->image, PATH_MAX, "%.*s%s", folder, own, name) >= PATH_MAX)
        return txe_yaml_fail(value, "the image's name is empty or too long");
    return TXE_OK;
}

static txe_status read_origin(txe_ros_header *header, txe_yaml_value root) {
    txe_yaml_value value;
    double n[3];
    int count;
    TXE_TRY(txe_yaml_find(&value, root, "origin"));
    TXE_TRY(txe_yaml_numbers(n, &count, 3, value));
    if (count != 3)
        return txe_yaml_fail(value, "origin needs three numbers: [x, y, yaw]");
    header->origin = (txe_pose){n[0], n[1], n[2]};
    txe_error *error = root.yaml->error;
    if (txe_check_pose((txe_pose){n[0], n[1], isnan(n[2]) ? 0 : n[2]}, "origin", error) != TXE_OK)
        return txe_yaml_fail(value, "%s", error->message);
    return TXE_OK;
}

static txe_status read_mode(txe_ros_header *header, txe_yaml_value root) {
    static const char *const names[] = {"trinary", "scale", "raw"};
    txe_yaml_value value;
    const char *name = names[TXE_ROS_TRINARY];
    TXE_TRY(txe_yaml_find(&value, root, "mode"));
    if (value.node)
        TXE_TRY(txe_yaml_text(&name, value));
    for (header->mode = TXE_ROS_TRINARY; header->mode <= TXE_ROS_RAW; header->mode++)
        if (strcasecmp(name, names[header->mode]) == 0)
            return TXE_OK;
    return txe_yaml_fail(value, "mode is '%.40s', and must be trinary, scale or raw", name);
}

static txe_status read_keys(txe_ros_header *header, txe_yaml_value root) {
    txe_yaml_value negate;
    TXE_TRY(read_image(header, root));
    TXE_TRY(read_number(&header->resolution, root, "resolution", 1e-4, 1e4));
    TXE_TRY(read_origin(header, root));
    TXE_TRY(read_mode(header, root));
    if (header->mode == TXE_ROS_RAW)
        return TXE_OK;
    TXE_TRY(txe_yaml_find(&negate, root, "negate"));
    TXE_TRY(txe_yaml_bool(&header->negate, negate));
    TXE_TRY(read_number(&header->occupied_thresh, root, "occupied_thresh", 0, 1));
    return read_number(&header->free_thresh, root, "free_thresh", 0, header->occupied_thresh);
}

txe_status txe_ros_header_read(txe_ros_header *out, FILE *file, const char *name,
                               txe_error *error) {
    txe_yaml yaml;
    *out = (txe_ros_header){};
    txe_status status = txe_yaml_read(&yaml, file, name, error);
    if (status == TXE_OK)
        status = read_keys(out, txe_yaml_root(&yaml));
    txe_yaml_free(&yaml);
    return status;
}

static int8_t cell_of(const txe_ros_header *header, double grey, bool opaque) {
    if (header->mode == TXE_ROS_RAW)
        return (int8_t)(round(grey) <= TXE_CELL_OCCUPIED ? round(grey) : TXE_CELL_UNKNOWN);
    double chance = (header->negate ? grey : 255 - grey) / 255;
    double low = header->free_thresh, high = header->occupied_thresh;
    if (!opaque)
        return TXE_CELL_UNKNOWN;
    if (chance >= high)
        return TXE_CELL_OCCUPIED;
    if (chance <= low)
        return TXE_CELL_FREE;
    return (int8_t)(header->mode == TXE_ROS_SCALE ? round(100 * (chance - low) / (high - low))
                                                  : TXE_CELL_UNKNOWN);
}

/* Returns whether the grey that ROS saves for unknown was read as free. */
static bool fill(txe_grid *grid, const txe_ros_header *header, const txe_picture *picture) {
    int colours = picture->channels >= 3 ? 3 : 1, full = picture->sample_bytes == 2 ? 65535 : 255;
    bool has_alpha = picture->channels > colours, lost_unknown = false;
    int8_t *cell = grid->cells;
    for (int y = picture->height - 1; y >= 0; y--) {
        for (int x = 0; x < picture->width; x++, cell++) {
            int sum = 0;
            for (int channel = 0; channel < colours; channel++)
                sum += txe_picture_sample(picture, x, y, channel);
            double grey = 255.0 * sum / (colours * full);
            *cell = cell_of(header, grey,
                            !has_alpha || txe_picture_sample(picture, x, y, colours) == full);
            lost_unknown |= grey == TXE_GREY_UNKNOWN && *cell == TXE_CELL_FREE;
        }
    }
    return lost_unknown;
}

txe_status txe_ros_map_load(txe_grid *out, txe_context *ctx, const char *path) {
    txe_error *error = txe_error_of(ctx);
    txe_ros_header header;
    txe_picture picture = {};
    txe_lines text;
    *out = (txe_grid){};
    txe_status status = txe_text_open(&text, path, error);
    if (status == TXE_OK)
        status = txe_ros_header_read(&header, text.file, text.name, error);
    txe_text_close(&text);
    TXE_TRY(status);
    if (isnan(header.origin.yaw)) {
        txe_warn(ctx, "%s: the origin's yaw is no number; taking it as 0", path);
        header.origin.yaw = 0;
    }

    status = txe_picture_load(&picture, header.image,
                              TXE_PICTURE_KEEP_ALPHA | TXE_PICTURE_KEEP_16_BITS, error);
    if (status == TXE_OK) {
        *out = (txe_grid){picture.width, picture.height, header.resolution, header.origin, nullptr};
        status = txe_grid_allocate(out, error);
    }
    if (status == TXE_OK && fill(out, &header, &picture))
        txe_warn(ctx,
                 "%s: free_thresh %g makes grey 205 free, though ROS saves unknown cells so; "
                 "0.196 keeps them unknown",
                 path, header.free_thresh);
    txe_picture_free(&picture);
    return status;
}
