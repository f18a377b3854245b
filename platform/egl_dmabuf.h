/* dma-bufs as the GPU sees them, and fences to know when it has done with one. Every call needs
 * the context to be bound. */
#ifndef TXE_PLATFORM_EGL_DMABUF_H
#define TXE_PLATFORM_EGL_DMABUF_H

#include <texeleye/dmabuf.h>

#include "platform/egl.h"

/* The plane's bytes as RGBA texels, whatever they mean: drivers convert YUV in ways of their own,
 * and some wrongly. Null if the driver refuses. */
EGLImageKHR txe_egl_import(const txe_egl *egl, txe_dmabuf_plane plane, int columns, int rows);
void txe_egl_forget(const txe_egl *egl, EGLImageKHR image);

/* Marks the work that is queued so far. Null if the driver has no fences. */
EGLSyncKHR txe_egl_fence(const txe_egl *egl);

/* Both accept null. Waiting for that fails. */
bool txe_egl_await(const txe_egl *egl, EGLSyncKHR fence);
void txe_egl_drop_fence(const txe_egl *egl, EGLSyncKHR fence);

#endif
