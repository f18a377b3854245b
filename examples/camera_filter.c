/* Shows a camera's edges on the screen until Ctrl-C: camera_filter [/dev/videoN] */
#include <signal.h>
#include <stdio.h>

#include <texeleye/camera.h>
#include <texeleye/display.h>
#include <texeleye/pipeline.h>

static volatile sig_atomic_t interrupted;

static void interrupt(int number) {
    interrupted = number;
}

int main(int argc, char **argv) {
    txe_context *gpu;
    txe_camera *camera = NULL;
    txe_display *screen = NULL;
    txe_pipeline *edges = NULL;
    signal(SIGINT, interrupt);

    /* TXE_OK is 0, so each chain stops at its first failure. */
    bool failed = txe_context_create(&gpu, NULL) ||
                  txe_camera_open(&camera, gpu, argc > 1 ? argv[1] : "/dev/video0", NULL) ||
                  txe_display_open(&screen, gpu, NULL) ||
                  txe_pipeline_create(&edges, gpu, "gray,gaussian,sobel");
    txe_image *frame = txe_image_create(gpu);
    while (!failed && !interrupted)
        failed = txe_camera_read(frame, camera, 5000) || txe_pipeline_run(frame, frame, edges) ||
                 txe_display_show(screen, frame);
    if (failed)
        fprintf(stderr, "%s\n", txe_message(gpu));

    txe_image_destroy(frame);
    txe_pipeline_destroy(edges);
    txe_display_close(screen);
    txe_camera_close(camera);
    txe_context_destroy(gpu);
    return failed;
}
