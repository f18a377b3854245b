/* Follows a black line on the floor: prints, for each frame, how to steer towards it.
 *
 *     line_follower [CAMERA [FRAMES]]
 *
 * CAMERA is a device such as /dev/video0, or a file. The default is the built-in scene. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <texeleye/texeleye.h>

enum {
    WIDTH = 160, /* A line needs few pixels. */
    HEIGHT = 120,
    FLOOR_ROWS = 40, /* At the bottom of the frame. */
    SCENE_FRAMES = 90,
};

#define OFFSET_GAIN 1.0
#define HEADING_GAIN 0.4

static txe_status find_line_edges(txe_line_list *lines, txe_image *frame) {
    txe_resize_opts small = {WIDTH, HEIGHT, TXE_RESIZE_AREA};
    txe_crop_opts near_floor = {.y = HEIGHT - FLOOR_ROWS};
    txe_hsv_opts black = txe_hsv_defaults();
    black.max_value = 90; /* Coloured things have straight edges too. */
    txe_hough_lines_opts ahead = txe_hough_lines_defaults();
    ahead.votes = FLOOR_ROWS / 3;
    ahead.min_theta = -70;
    ahead.max_theta = 70;
    ahead.suppress = 4;
    ahead.max = 2; /* The two sides of the line. */

    txe_status status = txe_resize(frame, frame, &small);
    if (status == TXE_OK)
        status = txe_crop(frame, frame, &near_floor);
    if (status == TXE_OK)
        status = txe_hsv(frame, frame, &black);
    if (status == TXE_OK)
        status = txe_canny(frame, frame, NULL);
    return status == TXE_OK ? txe_hough_lines(lines, frame, &ahead) : status;
}

/* Offset and steering run from -1, left, to 1, right. The heading is in radians. */
static void steer(const txe_line_list *lines) {
    double offset = 0, heading = 0;
    for (int i = 0; i < lines->count; i++) {
        txe_line line = lines->items[i];
        double x = (line.rho - FLOOR_ROWS / 2.0 * sin(line.theta)) / cos(line.theta);
        offset += (2 * (x + 0.5) / WIDTH - 1) / lines->count;
        heading += line.theta / lines->count;
    }
    double steering = fmax(-1, fmin(1, OFFSET_GAIN * offset + HEADING_GAIN * heading));
    printf("{\"seen\": %s, \"offset\": %.3f, \"heading\": %.3f, \"steering\": %.3f}\n",
           lines->count ? "true" : "false", offset, heading, steering);
    fflush(stdout);
}

int main(int argc, char **argv) {
    const char *name = argc > 1 ? argv[1] : "test:";
    long frames = argc > 2 ? strtol(argv[2], NULL, 10) : argc > 1 ? -1 : SCENE_FRAMES;

    txe_context *gpu;
    txe_camera *camera = NULL;
    txe_line_list lines = {0};
    txe_status status = txe_context_create(&gpu, NULL);
    txe_image *frame = txe_image_create(gpu);
    if (status == TXE_OK)
        status = txe_io_register(gpu);
    if (status == TXE_OK)
        status = txe_camera_open(&camera, gpu, name, NULL);

    for (long done = 0; status == TXE_OK && done != frames; done++) {
        status = txe_camera_read(frame, camera, 5000);
        if (status == TXE_OK)
            status = find_line_edges(&lines, frame);
        if (status == TXE_OK)
            steer(&lines);
    }

    bool failed = status != TXE_OK && status != TXE_END;
    if (failed)
        fprintf(stderr, "line_follower: %s\n", txe_message(gpu));
    txe_line_list_free(&lines);
    txe_camera_close(camera);
    txe_image_destroy(frame);
    txe_context_destroy(gpu);
    return failed;
}
