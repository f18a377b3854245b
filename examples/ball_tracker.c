/* Chases an orange ball: prints, for each frame, where it is and how to drive to it.
 *
 *     ball_tracker [CAMERA [FRAMES]]
 *
 * CAMERA is a device such as /dev/video0, or a file. The default is the built-in scene. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <texeleye/texeleye.h>

enum {
    SCENE_FRAMES = 90
};

/* The robot stops when the ball's radius is this part of the frame's width. */
#define RADIUS_ON_ARRIVAL 0.15

static txe_status find_ball(txe_blob_list *blobs, txe_image *mask, const txe_image *frame) {
    txe_hsv_opts orange = txe_hsv_defaults();
    orange.min_hue = 5;
    orange.max_hue = 22;
    orange.min_saturation = 130;
    orange.min_value = 90;
    txe_find_blobs_opts largest = {.min_area = 30, .max = 1};

    txe_status status = txe_hsv(mask, frame, &orange);
    return status == TXE_OK ? txe_find_blobs(blobs, mask, &largest) : status;
}

/* Steering runs from -1, left, to 1, right, and speed from 0 to 1. */
static void drive(const txe_blob_list *blobs, int width) {
    if (blobs->count == 0) {
        printf("{\"seen\": false, \"steering\": 0, \"speed\": 0}\n");
    } else {
        txe_blob ball = blobs->items[0];
        double radius = sqrt(ball.area / M_PI), steering = 2 * (ball.x + 0.5) / width - 1;
        double speed = fmax(0, 1 - radius / (RADIUS_ON_ARRIVAL * width));
        printf("{\"seen\": true, \"x\": %.1f, \"y\": %.1f, \"radius\": %.1f, \"steering\": %.3f, "
               "\"speed\": %.3f}\n",
               ball.x, ball.y, radius, steering, speed);
    }
    fflush(stdout);
}

static txe_status track(txe_context *gpu, txe_camera *camera, long frames) {
    txe_image *frame = txe_image_create(gpu), *mask = txe_image_create(gpu);
    txe_blob_list blobs = {0};
    txe_status status = TXE_OK;
    for (long done = 0; status == TXE_OK && done != frames; done++) {
        status = txe_camera_read(frame, camera, 5000);
        if (status == TXE_OK)
            status = find_ball(&blobs, mask, frame);
        if (status == TXE_OK)
            drive(&blobs, txe_image_width(frame));
    }
    txe_blob_list_free(&blobs);
    txe_image_destroy(mask);
    txe_image_destroy(frame);
    return status == TXE_END ? TXE_OK : status;
}

int main(int argc, char **argv) {
    const char *name = argc > 1 ? argv[1] : "test:";
    long frames = argc > 2 ? strtol(argv[2], NULL, 10) : argc > 1 ? -1 : SCENE_FRAMES;

    txe_context *gpu;
    txe_camera *camera = NULL;
    txe_status status = txe_context_create(&gpu, NULL);
    if (status == TXE_OK)
        status = txe_io_register(gpu);
    if (status == TXE_OK)
        status = txe_camera_open(&camera, gpu, name, NULL);
    if (status == TXE_OK)
        status = track(gpu, camera, frames);
    if (status != TXE_OK)
        fprintf(stderr, "ball_tracker: %s\n", txe_message(gpu));
    txe_camera_close(camera);
    txe_context_destroy(gpu);
    return status != TXE_OK;
}
