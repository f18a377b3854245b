/* Finding things: lines, segments, circles, blobs and corners. docs/detection.md has the methods.
 *
 * Each function waits for the GPU and fills a list. Start a list from {0}, reuse it from frame to
 * frame, and free it at the end. A failed call leaves it empty. `truncated` says that there were
 * more than `max`, and that these are the strongest.
 *
 * Positions are in pixels, with (0, 0) at the centre of the top left one. In an edge map or a
 * mask, which is a grey image, every pixel that is not 0 is set. */
#ifndef TEXELEYE_DETECT_H
#define TEXELEYE_DETECT_H

#include <texeleye/image.h>

TXE_BEGIN_API

/* The points where x cos(theta) + y sin(theta) = rho. */
typedef struct {
    double rho;
    double theta; /* Radians. */
    int votes;
} txe_line;

typedef struct {
    txe_line *items; /* Most votes first. */
    int count;
    bool truncated;
    size_t capacity;
} txe_line_list;

typedef struct {
    int votes;                  /* A line has more than this many. */
    float rho;                  /* The step, in pixels. */
    float theta;                /* The step, in degrees. */
    float min_theta, max_theta; /* Degrees, at most 180 apart. 0 is an upright line. */
    int suppress;               /* A peak this many cells from a stronger one is dropped. */
    int max;
} txe_hough_lines_opts;

/* As cv::HoughLines, which it equals when `suppress` is 0. */
txe_hough_lines_opts txe_hough_lines_defaults(void);
txe_status txe_hough_lines(txe_line_list *lines, const txe_image *edges,
                           const txe_hough_lines_opts *opts);
void txe_line_list_free(txe_line_list *lines);

/* Both ends are pixels of the edge map. */
typedef struct {
    int x1, y1, x2, y2;
} txe_segment;

typedef struct {
    txe_segment *items; /* Longest first. */
    int count;
    bool truncated;
    size_t capacity;
} txe_segment_list;

typedef struct {
    float min_length;           /* Pixels from end to end. */
    float max_gap;              /* Pixels that may be missing in a row. */
    int votes;                  /* A segment has more pixels than this; 0 is half of min_length. */
    float min_theta, max_theta; /* As for lines. */
    int max;
} txe_hough_segments_opts;

/* Segments may cross and meet. A line up to 4 pixels thick gives one. */
txe_hough_segments_opts txe_hough_segments_defaults(void);
txe_status txe_hough_segments(txe_segment_list *segments, const txe_image *edges,
                              const txe_hough_segments_opts *opts);
void txe_segment_list_free(txe_segment_list *segments);

typedef struct {
    double x, y, radius;
    double score; /* The part of the rim that was seen, up to 1. */
} txe_circle;

typedef struct {
    txe_circle *items; /* Highest score first. */
    int count;
    bool truncated;
    size_t capacity;
} txe_circle_list;

typedef struct {
    float min_radius;
    float max_radius; /* 0 is half the image's shorter side. */
    float min_score;
    int max;
} txe_hough_circles_opts;

/* Takes a grey or colour photo, not an edge map. */
txe_hough_circles_opts txe_hough_circles_defaults(void);
txe_status txe_hough_circles(txe_circle_list *circles, const txe_image *photo,
                             const txe_hough_circles_opts *opts);
void txe_circle_list_free(txe_circle_list *circles);

typedef struct {
    double x, y; /* The centroid. */
    int area;
    int left, top, width, height;
} txe_blob;

typedef struct {
    txe_blob *items; /* Largest first. */
    int count;
    bool truncated;
    size_t capacity;
} txe_blob_list;

typedef struct {
    int min_area;
    int max;
} txe_find_blobs_opts;

/* The 8-connected regions of a mask, as cv::connectedComponentsWithStats. */
txe_find_blobs_opts txe_find_blobs_defaults(void);
txe_status txe_find_blobs(txe_blob_list *blobs, const txe_image *mask,
                          const txe_find_blobs_opts *opts);
void txe_blob_list_free(txe_blob_list *blobs);

typedef struct {
    int x, y;
    int score; /* The highest threshold at which it is still a corner. */
} txe_corner;

typedef struct {
    txe_corner *items; /* Highest score first. */
    int count;
    bool truncated;
    size_t capacity;
} txe_corner_list;

typedef struct {
    int threshold;
    int grid;     /* Pixels a side of a grid's cells; 0 for no grid. */
    int per_cell; /* How many corners a cell keeps. */
    int max;
} txe_fast_corners_opts;

/* FAST-9 with suppression on a grey image, as cv::FAST. */
txe_fast_corners_opts txe_fast_corners_defaults(void);
txe_status txe_fast_corners(txe_corner_list *corners, const txe_image *grey,
                            const txe_fast_corners_opts *opts);
void txe_corner_list_free(txe_corner_list *corners);

/* Any of the lists may be NULL. */
typedef struct {
    const txe_line_list *lines;
    const txe_segment_list *segments;
    const txe_circle_list *circles;
    const txe_blob_list *blobs;
    const txe_corner_list *corners;
    int width, height; /* Of the image that they were found in; 0 if it is the one painted on. */
    float thickness;   /* Pixels; 0 is 2. */
} txe_findings;

/* Paints over a grey or colour image. The result is in colour, and `dst` may be `src`. */
txe_status txe_paint(txe_image *dst, const txe_image *src, const txe_findings *findings);

TXE_END_API
#endif
