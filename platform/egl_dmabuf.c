#include "platform/egl_dmabuf.h"

#include "platform/kms.h"

#define EGL_FUNCTION(type, name) ((type)eglGetProcAddress(#name))

/* DRM_FORMAT_ABGR8888: R, G, B and A in memory. */
enum {
    RGBA_BYTES = 'A' | 'B' << 8 | '2' << 16 | '4' << 24
};

/* llvmpipe accepts any buffer that its node does, and crashes at the draw if it cannot map it. */
static bool is_safe_to_import(const txe_egl *egl, [[maybe_unused]] int fd) {
#if TXE_WITH_KMS
    return !egl->software || txe_kms_can_map(egl->device, fd);
#else
    return !egl->software;
#endif
}

EGLImageKHR txe_egl_import(const txe_egl *egl, txe_dmabuf_plane plane, int columns, int rows) {
    if (plane.offset > INT32_MAX || plane.stride > INT32_MAX || !is_safe_to_import(egl, plane.fd))
        return EGL_NO_IMAGE_KHR;
    /* Modifier 0 is linear. Without one, the driver guesses. */
    bool modifiers = txe_egl_has(egl, "EGL_EXT_image_dma_buf_import_modifiers");
    const EGLint attributes[][2] = {
        {EGL_WIDTH, columns},
        {EGL_HEIGHT, rows},
        {EGL_LINUX_DRM_FOURCC_EXT, RGBA_BYTES},
        {EGL_DMA_BUF_PLANE0_FD_EXT, plane.fd},
        {EGL_DMA_BUF_PLANE0_OFFSET_EXT, (EGLint)plane.offset},
        {EGL_DMA_BUF_PLANE0_PITCH_EXT, (EGLint)plane.stride},
        {modifiers ? EGL_DMA_BUF_PLANE0_MODIFIER_LO_EXT : EGL_NONE, 0},
        {EGL_DMA_BUF_PLANE0_MODIFIER_HI_EXT, 0},
        {EGL_NONE},
    };
    return EGL_FUNCTION(PFNEGLCREATEIMAGEKHRPROC,
                        eglCreateImageKHR)(egl->own.display, EGL_NO_CONTEXT, EGL_LINUX_DMA_BUF_EXT,
                                           nullptr, (const EGLint *)attributes);
}

void txe_egl_forget(const txe_egl *egl, EGLImageKHR image) {
    if (image)
        EGL_FUNCTION(PFNEGLDESTROYIMAGEKHRPROC, eglDestroyImageKHR)(egl->own.display, image);
}

EGLSyncKHR txe_egl_fence(const txe_egl *egl) {
    if (!txe_egl_has(egl, "EGL_KHR_fence_sync"))
        return EGL_NO_SYNC_KHR;
    return EGL_FUNCTION(PFNEGLCREATESYNCKHRPROC, eglCreateSyncKHR)(egl->own.display,
                                                                   EGL_SYNC_FENCE_KHR, nullptr);
}

bool txe_egl_await(const txe_egl *egl, EGLSyncKHR fence) {
    return fence && EGL_FUNCTION(PFNEGLCLIENTWAITSYNCKHRPROC, eglClientWaitSyncKHR)(
                        egl->own.display, fence, EGL_SYNC_FLUSH_COMMANDS_BIT_KHR,
                        EGL_FOREVER_KHR) == EGL_CONDITION_SATISFIED_KHR;
}

void txe_egl_drop_fence(const txe_egl *egl, EGLSyncKHR fence) {
    if (fence)
        EGL_FUNCTION(PFNEGLDESTROYSYNCKHRPROC, eglDestroySyncKHR)(egl->own.display, fence);
}
