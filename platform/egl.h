/* Finds a GPU and opens an OpenGL ES 2.0 context on it, with no window. */
#ifndef TXE_PLATFORM_EGL_H
#define TXE_PLATFORM_EGL_H

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "base/error.h"

typedef struct {
    EGLDisplay display;
    EGLContext context;
    EGLSurface draw, read;
} txe_egl_binding;

typedef struct {
    txe_egl_binding own;
    txe_egl_binding displaced; /* What the thread had bound before txe_egl_enter(). */
    struct gbm_device *gbm;    /* Null unless the display is on a DRM node. */
    int drm_fd;                /* Open while there is a `gbm`. */
    EGLContext shares_with;
    bool software;
    char device[64];
    char software_reason[256];
} txe_egl;

/* `device` is as in txe_context_opts. Leaves the thread's binding as it was. */
txe_status txe_egl_open(txe_egl *egl, const char *device, txe_error *error);

/* Opens a context that shares textures with the one that is current on this thread. */
txe_status txe_egl_share(txe_egl *egl, txe_error *error);
void txe_egl_close(txe_egl *egl);

/* Binds the context to this thread. Leaving restores another context that was bound; if none
 * was, ours stays, because binding is slow. */
txe_status txe_egl_enter(txe_egl *egl, txe_error *error);
void txe_egl_leave(txe_egl *egl);
void txe_egl_unbind(txe_egl *egl);

bool txe_egl_has(const txe_egl *egl, const char *extension);

#endif
