#include <stdlib.h>

#include "core/operation.h"
#include "core/transfer.h"
#include "nav/geometry.h"

constexpr double DISPARITY_STEPS = 256.0;

static txe_status check(const txe_image *depth, const txe_depth_rows *rows) {
    txe_error *error = txe_error_of(depth->ctx);
    int height = depth->shape.height;
    TXE_TRY(txe_check_source(depth->ctx, "a scan from depth", depth,
                             TXE_FORMAT_BIT(TXE_FORMAT_GREY16)));
    TXE_TRY(txe_check_fits_texture(depth->ctx, depth->shape));
    if (!rows || (rows->metres_per_unit > 0) == (rows->baseline > 0))
        return txe_fail(depth->ctx, TXE_ERR_ARGUMENT,
                        "give either metres_per_unit, for depths, or baseline, for disparities");
    TXE_TRY(txe_check_between(rows->focal, 1, 1e6, "focal", error));
    TXE_TRY(txe_check_between(rows->centre_x, -1e6, 1e6, "centre_x", error));
    TXE_TRY(txe_check_between(rows->row, 0, height - 1, "row", error));
    return txe_check_between(rows->row_count, 1, height - rows->row, "row_count", error);
}

static double angle_of(const txe_depth_rows *rows, int column) {
    return atan2((double)rows->centre_x - column, rows->focal);
}

static double depth_of(const txe_depth_rows *rows, int number) {
    return rows->baseline > 0 ? DISPARITY_STEPS * rows->focal * rows->baseline / number
                              : (double)number * rows->metres_per_unit;
}

/* Columns are not evenly spaced in angle, so each goes to its nearest beam. */
static void gather(const txe_scan *scan, float *ranges, const uint16_t *numbers, size_t stride,
                   const txe_depth_rows *rows) {
    for (int beam = 0; beam < scan->count; beam++)
        ranges[beam] = NAN;
    for (int column = 0; column < scan->count; column++) {
        double angle = angle_of(rows, column);
        int beam =
            scan->count > 1 ? (int)lround((angle - scan->angle_min) / scan->angle_increment) : 0;
        float *range = &ranges[txe_clamp(beam, 0, scan->count - 1)];
        for (int row = 0; row < rows->row_count; row++) {
            int number = numbers[row * stride + column];
            if (number)
                *range = fminf(*range, (float)(depth_of(rows, number) / cos(angle)));
        }
    }
}

txe_status txe_scan_from_depth(txe_scan *out, float *ranges, const txe_image *depth,
                               const txe_depth_rows *rows) {
    if (!depth)
        return TXE_ERR_MEMORY;
    TXE_TRY(check(depth, rows));
    int width = depth->shape.width;
    txe_rect region = {0, rows->row, txe_columns(depth->shape), rows->row_count};
    uint16_t *numbers = malloc((size_t)region.width * region.height * 4);
    if (!numbers)
        return txe_fail_memory(depth->ctx);
    txe_status status = txe_read_region(numbers, depth, region);
    if (status == TXE_OK) {
        double right = angle_of(rows, width - 1), left = angle_of(rows, 0);
        *out = (txe_scan){.angle_min = (float)right,
                          .angle_increment = (float)((left - right) / txe_max(width - 1, 1)),
                          .range_max = INFINITY,
                          .ranges = ranges,
                          .count = width,
                          .sensor = rows->sensor};
        gather(out, ranges, numbers, 2 * (size_t)region.width, rows);
    }
    free(numbers);
    return status;
}
