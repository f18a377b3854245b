#include "camera/v4l2_formats.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "base/text.h"

enum {
    USUAL_WIDTH = 640,
    USUAL_HEIGHT = 480,
    USUAL_FPS = 30,
};

typedef struct {
    uint32_t fourcc;
    txe_layout layout;
    const char *name; /* Where the layout's own is taken. */
    bool v_first;
} native_format;

/* What the GPU converts, the best for colour first. */
static const native_format natives[] = {
    {V4L2_PIX_FMT_YUYV, TXE_LAYOUT_YUYV, nullptr, false},
    {V4L2_PIX_FMT_UYVY, TXE_LAYOUT_UYVY, nullptr, false},
    {V4L2_PIX_FMT_NV12, TXE_LAYOUT_NV12, nullptr, false},
    {V4L2_PIX_FMT_NV21, TXE_LAYOUT_NV21, nullptr, false},
    {V4L2_PIX_FMT_YUV420, TXE_LAYOUT_YUV420, nullptr, false},
    {V4L2_PIX_FMT_YVU420, TXE_LAYOUT_YUV420, "YV12", true},
    {V4L2_PIX_FMT_NV12M, TXE_LAYOUT_NV12, "NM12", false},
    {V4L2_PIX_FMT_NV21M, TXE_LAYOUT_NV21, "NM21", false},
    {V4L2_PIX_FMT_YUV420M, TXE_LAYOUT_YUV420, "YM12", false},
    {V4L2_PIX_FMT_YVU420M, TXE_LAYOUT_YUV420, "YM21", true},
    {V4L2_PIX_FMT_YUV422P, TXE_LAYOUT_YUV422, nullptr, false},
    {V4L2_PIX_FMT_YUV422M, TXE_LAYOUT_YUV422, "YM16", false},
    {V4L2_PIX_FMT_YUV444M, TXE_LAYOUT_YUV444, nullptr, false},
    {V4L2_PIX_FMT_RGB24, TXE_LAYOUT_RGB, nullptr, false},
    {V4L2_PIX_FMT_BGR24, TXE_LAYOUT_BGR, nullptr, false},
    {V4L2_PIX_FMT_XRGB32, TXE_LAYOUT_XRGB, nullptr, false},
    {V4L2_PIX_FMT_XBGR32, TXE_LAYOUT_BGRX, nullptr, false},
    {V4L2_PIX_FMT_ARGB32, TXE_LAYOUT_XRGB, "BA24", false},
    {V4L2_PIX_FMT_ABGR32, TXE_LAYOUT_BGRX, "AR24", false},
    {V4L2_PIX_FMT_RGB32, TXE_LAYOUT_XRGB, "RGB4", false},
    {V4L2_PIX_FMT_BGR32, TXE_LAYOUT_BGRX, "BGR4", false},
    {V4L2_PIX_FMT_RGBA32, TXE_LAYOUT_RGBA, nullptr, false},
    {V4L2_PIX_FMT_GREY, TXE_LAYOUT_GREY, nullptr, false},
    {V4L2_PIX_FMT_Y16, TXE_LAYOUT_GREY16, nullptr, false},
};

static const native_format *native_of(uint32_t fourcc) {
    for (int i = 0; i < TXE_COUNT(natives); i++)
        if (natives[i].fourcc == fourcc)
            return &natives[i];
    return nullptr;
}

static void code_of(char name[16], uint32_t fourcc) {
    int length = 0;
    for (int shift = 0; shift < 32; shift += 8)
        if ((fourcc >> shift & 0x7f) > ' ')
            name[length++] = (char)(fourcc >> shift & 0x7f);
    snprintf(name + length, 16 - length, "%s", fourcc >> 31 ? "-BE" : "");
}

void txe_v4l2_format_name(char name[16], uint32_t fourcc) {
    const native_format *native = native_of(fourcc);
    if (native)
        snprintf(name, 16, "%s", native->name ? native->name : txe_layout_name(native->layout));
    else if (txe_v4l2_is_jpeg(fourcc))
        snprintf(name, 16, "mjpeg");
    else
        code_of(name, fourcc);
}

static bool answers_to(uint32_t fourcc, const char *wanted) {
    char name[16], code[16];
    txe_v4l2_format_name(name, fourcc);
    code_of(code, fourcc);
    const native_format *native = native_of(fourcc);
    txe_layout layout;
    return strcasecmp(wanted, name) == 0 || strcasecmp(wanted, code) == 0 ||
           (native && txe_layout_from_name(&layout, wanted) && layout == native->layout);
}

/* Compared in order, and less is better. */
typedef struct {
    double kind, size_error, missing_fps, cost;
} ranking;

static bool is_better(ranking a, ranking b) {
    if (a.kind != b.kind)
        return a.kind < b.kind;
    if (a.size_error != b.size_error)
        return a.size_error < b.size_error;
    return a.missing_fps != b.missing_fps ? a.missing_fps < b.missing_fps : a.cost < b.cost;
}

/* What is sure to give the wanted image comes before what may not, whatever its size. */
static int kind_of(const struct v4l2_fmtdesc *offer, bool grey) {
    const native_format *native = native_of(offer->pixelformat);
    if (!native && !txe_v4l2_is_jpeg(offer->pixelformat))
        return offer->flags & V4L2_FMT_FLAG_COMPRESSED ? 4 : 2;
    if (native && native->layout == TXE_LAYOUT_GREY16)
        return 3;
    return native && native->layout == TXE_LAYOUT_GREY && !grey ? 1 : 0;
}

static int cost_of(uint32_t fourcc, bool grey) {
    const native_format *native = native_of(fourcc);
    if (!native)
        return TXE_COUNT(natives);
    /* Luma in a plane of its own is the least to send. */
    bool luma_alone = grey && txe_layout_describe(native->layout)->pixel_bytes == 1;
    return (int)(native - natives) - (luma_alone ? TXE_COUNT(natives) : 0);
}

static ranking rank(const txe_v4l2 *device, const struct v4l2_fmtdesc *offer,
                    const txe_v4l2_format *wanted, double fps, bool grey) {
    txe_v4l2_format got = *wanted;
    got.fourcc = offer->pixelformat;
    txe_v4l2_try_format(device, &got);
    double highest = txe_v4l2_highest_fps(device, &got);
    return (ranking){
        .kind = kind_of(offer, grey),
        .size_error =
            fabs((double)got.width - wanted->width) + fabs((double)got.height - wanted->height),
        .missing_fps = highest > 0 ? fmax(0, round(fps - highest)) : 0,
        .cost = cost_of(offer->pixelformat, grey),
    };
}

txe_status txe_v4l2_negotiate(txe_v4l2_format *format, double *fps, const txe_v4l2 *device,
                              const txe_camera_opts *opts, txe_error *error) {
    *format = (txe_v4l2_format){.width = opts->width ? opts->width : USUAL_WIDTH,
                                .height = opts->height ? opts->height : USUAL_HEIGHT,
                                .strides = {opts->stride}};
    *fps = opts->fps > 0 ? opts->fps : USUAL_FPS;
    ranking best = {.kind = INFINITY};
    char offered[1024] = "", name[16];
    struct v4l2_fmtdesc offer;
    for (int i = 0; txe_v4l2_nth_format(&offer, device, i); i++) {
        txe_v4l2_format_name(name, offer.pixelformat);
        txe_append(offered, sizeof offered, "%s%s", i ? ", " : "", name);
        if (opts->format && !answers_to(offer.pixelformat, opts->format))
            continue;
        ranking each = rank(device, &offer, format, *fps, opts->grey);
        if (is_better(each, best)) {
            best = each;
            format->fourcc = offer.pixelformat;
        }
    }
    if (!*offered)
        return txe_v4l2_failure(device, "list the formats of", error);
    if (!format->fourcc)
        return txe_error_set(error, TXE_ERR_UNSUPPORTED, "%s has no format '%s'; it has %s",
                             device->path, opts->format, offered);
    TXE_TRY(txe_v4l2_set_format(device, format, error));
    *fps = txe_v4l2_set_fps(device, *fps);
    return TXE_OK;
}

bool txe_v4l2_layout_of(txe_v4l2_layout *out, const txe_v4l2_format *format) {
    const native_format *native = native_of(format->fourcc);
    if (!native)
        return false;
    *out = (txe_v4l2_layout){
        .view =
            txe_view_of(nullptr, native->layout, format->width, format->height, format->strides[0]),
        .plane_count = txe_layout_describe(native->layout)->plane_count,
    };
    out->view.range = format->range;
    out->view.matrix = format->matrix;
    if (format->strides[1])
        out->view.chroma_stride = format->strides[1];
    for (int stored = 0; stored < out->plane_count; stored++) {
        int i = native->v_first && stored > 0 ? 3 - stored : stored;
        int block = out->planes[i].block = txe_min(stored, format->plane_count - 1);
        txe_plane plane = txe_view_plane(&out->view, i);
        out->planes[i].offset = out->block_bytes[block];
        out->block_bytes[block] += plane.stride * plane.rows;
    }
    return true;
}
