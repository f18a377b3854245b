/* The header line of YUV4MPEG2 video. */
#ifndef TXE_Y4M_H
#define TXE_Y4M_H

#include <stdio.h>

#include <texeleye/image.h>

#include "base/layout.h"

#define TXE_Y4M_MAGIC "YUV4MPEG2"
#define TXE_Y4M_FRAME "FRAME"

typedef struct {
    txe_view view; /* Without pixels. */
    double fps;    /* 0 if unknown. */
    bool has_alpha;
} txe_y4m_header;

/* Cuts up the line, which has no ending. */
txe_status txe_y4m_parse_header(txe_y4m_header *header, char *line, txe_error *error);

/* The layout and range in which an image is written. */
txe_status txe_y4m_view_for(txe_view *like, txe_format format, txe_error *error);

/* The caller checks the file for failed writes. */
void txe_y4m_write_header(FILE *file, const txe_view *view, double fps);
void txe_y4m_write_frame(FILE *file, const txe_view *view);

#endif
