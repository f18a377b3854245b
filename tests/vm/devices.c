#include "tests/vm/devices.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

#include <texeleye/io.h>

#include "platform/v4l2.h"

static txe_context *on_card;

void vivid_set(const char *path, const char *control, int value) {
    txe_v4l2 device;
    txe_error error;
    char text[16];
    snprintf(text, sizeof text, "%d", value);
    CHECK_THAT(txe_v4l2_open(&device, path, &error) == TXE_OK, "%s", error.message);
    txe_status status =
        txe_v4l2_set_control(&device, test_alloc(sizeof(txe_v4l2_settings)), control, text, &error);
    txe_v4l2_close(&device);
    CHECK_THAT(status == TXE_OK, "%s", error.message);
}

static void destroy_context(void) {
    txe_context_destroy(on_card);
}

txe_context *sharing_gpu(void) {
    if (!on_card) {
        CHECK_OK(on_card,
                 txe_context_create(&on_card, &(txe_context_opts){.device = "/dev/dri/card0"}));
        atexit(destroy_context);
    }
    return on_card;
}

txe_context *copying_gpu(void) {
    return test_gpu_with(TXE_FEATURE_DMABUF, 0);
}

picture screenshot(void) {
    // NOLINTNEXTLINE(bugprone-command-processor): the command is fixed.
    CHECK(system("vm-screenshot /tmp/screen.ppm") == 0);
    txe_context *ctx = copying_gpu();
    txe_image *image = test_image(ctx);
    CHECK_OK(ctx, txe_image_load(image, "/tmp/screen.ppm"));
    return picture_download(image);
}

int count_descriptors(void) {
    glob_t found;
    CHECK(glob("/proc/self/fd/*", 0, nullptr, &found) == 0);
    int count = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char target[256] = "";
        if (readlink(found.gl_pathv[i], target, sizeof target - 1) > 0)
            count += strncmp(target, "/tmp/", 5) != 0;
    }
    globfree(&found);
    return count;
}
