#include "platform/kms.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
#include <xf86drm.h>

int txe_kms_open_card(char path[32], int number) {
    snprintf(path, 32, "/dev/dri/card%d", number);
    return open(path, O_RDWR | O_CLOEXEC);
}

txe_status txe_kms_allocate_on(txe_kms_memory *memory, int card, int width, int height,
                               txe_error *error) {
    struct drm_mode_create_dumb request = {.width = width, .height = height, .bpp = 32};
    if (drmIoctl(card, DRM_IOCTL_MODE_CREATE_DUMB, &request) < 0)
        return txe_error_errno(error, "the card cannot allocate a %dx%d buffer", width, height);
    if (drmPrimeHandleToFD(card, request.handle, DRM_CLOEXEC | DRM_RDWR, &memory->dmabuf) < 0)
        return txe_error_errno(error, "the card cannot share its buffers");
    memory->handle = request.handle;
    memory->stride = request.pitch;
    return TXE_OK;
}

txe_status txe_kms_allocate(int *dmabuf, size_t size, txe_error *error) {
    enum {
        WIDTH = 1024,
        ROW_BYTES = 4 * WIDTH
    };
    txe_status status = txe_error_set(error, TXE_ERR_UNSUPPORTED,
                                      "there is no /dev/dri/card to allocate a shared buffer on");
    for (int number = 0; number < TXE_KMS_CARDS && status != TXE_OK; number++) {
        char path[32];
        int card = txe_kms_open_card(path, number);
        if (card < 0) {
            status = errno == ENOENT ? status : txe_error_errno(error, "cannot open %s", path);
            continue;
        }
        txe_kms_memory memory = {};
        status =
            txe_kms_allocate_on(&memory, card, WIDTH, (int)((size - 1) / ROW_BYTES + 1), error);
        if (status == TXE_OK)
            *dmabuf = memory.dmabuf;
        close(card);
    }
    return status;
}

bool txe_kms_can_map(const char *node, int dmabuf) {
    int fd = node[0] == '/' ? open(node, O_RDWR | O_CLOEXEC) : -1;
    if (fd < 0)
        return false;
    struct drm_mode_map_dumb request = {};
    bool can = drmPrimeFDToHandle(fd, dmabuf, &request.handle) == 0 &&
               drmIoctl(fd, DRM_IOCTL_MODE_MAP_DUMB, &request) == 0;
    close(fd);
    return can;
}
