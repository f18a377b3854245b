#include "base/layout.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/text.h"

#define GREY TXE_FAMILY_GREY
#define RGB TXE_FAMILY_RGB
#define YUV TXE_FAMILY_YUV
#define NUMBER TXE_FAMILY_NUMBER

static const txe_layout_info layouts[TXE_LAYOUT_COUNT] = {
    [TXE_LAYOUT_GREY] = {"grey gray gray8 y8", "grey", GREY, 1, 1, 1, 1, {}},
    [TXE_LAYOUT_RGB] = {"rgb rgb24 rgb3", "rgb24", RGB, 3, 1, 1, 1, {0, 1, 2, -1}},
    [TXE_LAYOUT_BGR] = {"bgr bgr24 bgr3", "bgr24", RGB, 3, 1, 1, 1, {2, 1, 0, -1}},
    [TXE_LAYOUT_RGBA] = {"rgba rgba32", "rgba", RGB, 4, 1, 1, 1, {0, 1, 2, 3}},
    [TXE_LAYOUT_BGRA] = {"bgra bgra32", "bgra", RGB, 4, 1, 1, 1, {2, 1, 0, 3}},
    [TXE_LAYOUT_BGRX] = {"bgrx bgr0 xbgr32", "bgrx", RGB, 4, 1, 1, 1, {2, 1, 0, -1}},
    [TXE_LAYOUT_XRGB] = {"xrgb 0rgb xrgb32", "xrgb32", RGB, 4, 1, 1, 1, {1, 2, 3, -1}},
    [TXE_LAYOUT_YUYV] = {"yuyv yuy2 yuyv422", "yuyv", YUV, 2, 1, 2, 1, {0, 1, 3}},
    [TXE_LAYOUT_UYVY] = {"uyvy uyvy422", "uyvy", YUV, 2, 1, 2, 1, {1, 0, 2}},
    [TXE_LAYOUT_NV12] = {"nv12", "nv12", YUV, 1, 2, 2, 2, {0, 0, 1}},
    [TXE_LAYOUT_NV21] = {"nv21", "nv21", YUV, 1, 2, 2, 2, {0, 1, 0}},
    [TXE_LAYOUT_YUV420] = {"yuv420 yuv420p i420 yu12", "yuv420", YUV, 1, 3, 2, 2, {}},
    [TXE_LAYOUT_YUV422] = {"yuv422 yuv422p", "yuv422", YUV, 1, 3, 2, 1, {}},
    [TXE_LAYOUT_YUV444] = {"yuv444 yuv444p", "yuv444", YUV, 1, 3, 1, 1, {}},
    [TXE_LAYOUT_GREY16] = {"grey16 gray16 gray16le y16", "grey16", NUMBER, 2, 1, 1, 1, {}},
    [TXE_LAYOUT_INT32] = {"int32", "int32", NUMBER, 4, 1, 1, 1, {}},
};

static bool is_layout(txe_layout layout) {
    return (unsigned)layout < TXE_LAYOUT_COUNT;
}

const txe_layout_info *txe_layout_describe(txe_layout layout) {
    return &layouts[layout];
}

const char *txe_layout_name(txe_layout layout) {
    return is_layout(layout) ? layouts[layout].name : nullptr;
}

bool txe_layout_from_name(txe_layout *layout, const char *name) {
    char lower[16] = "";
    for (size_t i = 0; name[i] && i < sizeof lower - 1; i++)
        lower[i] = (char)tolower((unsigned char)name[i]);
    if (!lower[0] || strchr(lower, ' '))
        return false;
    for (txe_layout each = 0; each < TXE_LAYOUT_COUNT; each++) {
        if (txe_has_word(layouts[each].names, lower)) {
            *layout = each;
            return true;
        }
    }
    return false;
}

/* The bytes that `width` pixels take in a row of a plane. */
static size_t plane_bytes(const txe_layout_info *info, int plane, size_t width) {
    size_t samples = (width + info->chroma_step_x - 1) / info->chroma_step_x;
    if (plane > 0)
        return info->plane_count == 2 ? 2 * samples : samples;
    return (info->plane_count == 1 ? samples * info->chroma_step_x : width) * info->pixel_bytes;
}

txe_plane txe_view_plane(const txe_view *view, int index) {
    const txe_layout_info *info = &layouts[view->layout];
    int row_bytes = (int)plane_bytes(info, index, view->width);
    if (index == 0)
        return (txe_plane){view->pixels, view->stride, row_bytes, view->height};
    return (txe_plane){view->chroma[index - 1], view->chroma_stride, row_bytes,
                       txe_divide_up(view->height, info->chroma_step_y)};
}

txe_view txe_view_of(const void *pixels, txe_layout layout, int width, int height, size_t stride) {
    txe_view view = {.layout = layout, .width = width, .height = height, .pixels = (void *)pixels};
    if (!is_layout(layout) || width < 1 || height < 1)
        return view;
    const txe_layout_info *info = &layouts[layout];
    view.stride = stride ? stride : plane_bytes(info, 0, width);
    if (info->plane_count > 1)
        view.chroma_stride = plane_bytes(info, 1, view.stride);
    for (int i = 1; pixels && i < info->plane_count; i++) {
        txe_plane before = txe_view_plane(&view, i - 1);
        view.chroma[i - 1] = before.bytes + before.stride * before.rows;
    }
    return view;
}

size_t txe_view_bytes(const txe_view *view) {
    size_t total = 0;
    for (int i = 0; is_layout(view->layout) && i < layouts[view->layout].plane_count; i++) {
        txe_plane plane = txe_view_plane(view, i);
        total += plane.stride * plane.rows;
    }
    return total;
}

bool txe_view_is_limited(const txe_view *view) {
    txe_family family = layouts[view->layout].family;
    if (family == TXE_FAMILY_YUV)
        return view->range != TXE_RANGE_FULL;
    return family == TXE_FAMILY_GREY && view->range == TXE_RANGE_LIMITED;
}

txe_view txe_view_crop(const txe_view *view, int x, int y, int width, int height) {
    const txe_layout_info *info = &layouts[view->layout];
    txe_view part = *view;
    part.width = width;
    part.height = height;
    part.pixels = (uint8_t *)view->pixels + view->stride * y + plane_bytes(info, 0, x);
    for (int i = 1; i < info->plane_count; i++)
        part.chroma[i - 1] = (uint8_t *)view->chroma[i - 1] +
                             view->chroma_stride * (y / info->chroma_step_y) +
                             plane_bytes(info, i, x);
    return part;
}

txe_status txe_check_size(int64_t width, int64_t height, txe_error *error) {
    if (width < 1 || height < 1)
        return txe_error_set(error, TXE_ERR_ARGUMENT,
                             "an image of %" PRId64 "x%" PRId64 " has no pixels", width, height);
    if (width > TXE_MAX_SIDE || height > TXE_MAX_SIDE || width * height > TXE_MAX_PIXELS)
        return txe_error_set(error, TXE_ERR_LIMIT,
                             "an image of %" PRId64 "x%" PRId64
                             " is past the limit of %d pixels a side and %d in all",
                             width, height, TXE_MAX_SIDE, TXE_MAX_PIXELS);
    return TXE_OK;
}

txe_status txe_check_view(const txe_view *view, txe_error *error) {
    if (!view)
        return txe_error_set(error, TXE_ERR_ARGUMENT, "the view is NULL");
    if (!is_layout(view->layout) || (unsigned)view->range > TXE_RANGE_FULL ||
        (unsigned)view->matrix > TXE_YUV_BT709)
        return txe_error_set(error, TXE_ERR_ARGUMENT,
                             "the view's layout, range or matrix is not one of its enum's values");
    TXE_TRY(txe_check_size(view->width, view->height, error));
    for (int i = 0; i < layouts[view->layout].plane_count; i++) {
        txe_plane plane = txe_view_plane(view, i);
        if (!plane.bytes)
            return txe_error_set(error, TXE_ERR_ARGUMENT, "plane %d of the view is NULL", i);
        if (plane.stride < (size_t)plane.row_bytes)
            return txe_error_set(
                error, TXE_ERR_ARGUMENT,
                "a stride of %zu is less than the %d bytes in a row of %d %s pixels", plane.stride,
                plane.row_bytes, view->width, layouts[view->layout].name);
    }
    return TXE_OK;
}

void txe_copy_rows(void *dst, size_t dst_stride, const void *src, size_t src_stride,
                   size_t row_bytes, int rows) {
    for (int y = 0; y < rows; y++)
        memcpy((uint8_t *)dst + dst_stride * y, (const uint8_t *)src + src_stride * y, row_bytes);
}
