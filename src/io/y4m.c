#include "io/y4m.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum {
    NTSC_DIVISOR = 1001,
    MAX_FPS = 100000
};

/* The first of each layout is the one that we write. */
static const struct {
    const char *name;
    txe_layout layout;
} samplings[] = {
    {"420jpeg", TXE_LAYOUT_YUV420},  {"420mpeg2", TXE_LAYOUT_YUV420},
    {"420paldv", TXE_LAYOUT_YUV420}, {"420", TXE_LAYOUT_YUV420},
    {"422", TXE_LAYOUT_YUV422},      {"444", TXE_LAYOUT_YUV444},
    {"444alpha", TXE_LAYOUT_YUV444}, {"mono", TXE_LAYOUT_GREY},
    {"mono16", TXE_LAYOUT_GREY16},
};

static txe_status parse_sampling(txe_y4m_header *header, const char *name, txe_error *error) {
    for (int i = 0; i < TXE_COUNT(samplings); i++) {
        if (strcasecmp(name, samplings[i].name) == 0) {
            header->view.layout = samplings[i].layout;
            header->has_alpha = strcasestr(name, "alpha");
            return TXE_OK;
        }
    }
    return txe_error_set(error, TXE_ERR_UNSUPPORTED,
                         "Y4M in C%.20s is not supported, only 8-bit 420, 422, 444 and mono; "
                         "give ffmpeg -pix_fmt yuv420p",
                         name);
}

static bool parse_whole(int *out, const char *text) {
    double value;
    if (!txe_parse_number(&value, text) || !(value >= 0 && value <= INT32_MAX) ||
        value != floor(value))
        return false;
    *out = (int)value;
    return true;
}

static bool parse_rate(double *fps, char *text) {
    char *colon = strchr(text, ':');
    if (!colon)
        return false;
    *colon = '\0';
    int frames, seconds;
    bool right = parse_whole(&frames, text) && parse_whole(&seconds, colon + 1);
    *colon = ':';
    *fps = right && seconds && frames / seconds < MAX_FPS ? (double)frames / seconds : 0;
    return right;
}

static txe_status parse_field(txe_y4m_header *header, char *field, txe_error *error) {
    bool right = true;
    if (field[0] == 'C')
        return parse_sampling(header, field + 1, error);
    if (field[0] == 'W' || field[0] == 'H')
        right =
            parse_whole(field[0] == 'W' ? &header->view.width : &header->view.height, field + 1);
    else if (field[0] == 'F')
        right = parse_rate(&header->fps, field + 1);
    else if (strcasecmp(field, "XCOLORRANGE=FULL") == 0)
        header->view.range = TXE_RANGE_FULL;
    else if (strcasecmp(field, "XCOLORRANGE=LIMITED") == 0)
        header->view.range = TXE_RANGE_LIMITED;
    return right ? TXE_OK
                 : txe_error_set(error, TXE_ERR_DATA, "the Y4M header has a bad field '%.40s'",
                                 field);
}

txe_status txe_y4m_parse_header(txe_y4m_header *header, char *line, txe_error *error) {
    *header = (txe_y4m_header){.view.layout = TXE_LAYOUT_YUV420};
    char *rest;
    for (char *field = strtok_r(line, " \t\r", &rest); field;
         field = strtok_r(nullptr, " \t\r", &rest))
        TXE_TRY(parse_field(header, field, error));
    txe_view told = header->view;
    if (!told.width || !told.height)
        return txe_error_set(error, TXE_ERR_DATA, "the Y4M header gives no width or no height");
    TXE_TRY(txe_check_size(told.width, told.height, error));
    header->view = txe_view_of(nullptr, told.layout, told.width, told.height, 0);
    header->view.range = told.range;
    return TXE_OK;
}

txe_status txe_y4m_view_for(txe_view *like, txe_format format, txe_error *error) {
    if (format == TXE_FORMAT_COLOUR)
        *like = (txe_view){.layout = TXE_LAYOUT_YUV420, .range = TXE_RANGE_LIMITED};
    else if (format == TXE_FORMAT_GREY)
        *like = (txe_view){.layout = TXE_LAYOUT_GREY, .range = TXE_RANGE_FULL};
    else if (format == TXE_FORMAT_GREY16)
        *like = (txe_view){.layout = TXE_LAYOUT_GREY16, .range = TXE_RANGE_FULL};
    else
        return txe_error_set(error, TXE_ERR_ARGUMENT, "Y4M cannot hold an image of format %s",
                             txe_format_name(format));
    return TXE_OK;
}

/* The least that makes the rate a whole number, so that 30000:1001 comes out as it went in. */
static int rate_divisor(double fps) {
    int divisor = 1;
    while (divisor < NTSC_DIVISOR && fabs(remainder(fps * divisor, 1)) > 1e-6)
        divisor++;
    return divisor;
}

void txe_y4m_write_header(FILE *file, const txe_view *view, double fps) {
    int sampling = 0, divisor = rate_divisor(fps);
    while (samplings[sampling].layout != view->layout)
        sampling++;
    fprintf(file, TXE_Y4M_MAGIC " W%d H%d F%d:%d Ip A1:1 C%s XCOLORRANGE=%s\n", view->width,
            view->height, txe_max(1, (int)lround(fps * divisor)), divisor, samplings[sampling].name,
            txe_view_is_limited(view) ? "LIMITED" : "FULL");
}

void txe_y4m_write_frame(FILE *file, const txe_view *view) {
    fputs(TXE_Y4M_FRAME "\n", file);
    for (int i = 0; i < txe_layout_describe(view->layout)->plane_count; i++) {
        txe_plane plane = txe_view_plane(view, i);
        int rows_at_once = plane.stride == (size_t)plane.row_bytes ? plane.rows : 1;
        for (int y = 0; y < plane.rows; y += rows_at_once)
            fwrite(plane.bytes + plane.stride * y, plane.row_bytes, rows_at_once, file);
    }
}
