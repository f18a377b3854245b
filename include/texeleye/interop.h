/* Working beside the caller's own OpenGL ES. dmabuf.h shares buffers with other devices. */
#ifndef TEXELEYE_INTEROP_H
#define TEXELEYE_INTEROP_H

#include <GLES2/gl2.h>

#include <texeleye/dmabuf.h>
#include <texeleye/image.h>

TXE_BEGIN_API

/* As txe_context_create(), on the GPU of the EGL context that is current, and sharing its
 * textures. The caller's GL state is never touched, and its context is current again when each
 * call returns. `opts->device` is ignored. */
txe_status txe_context_wrap(txe_context **out, const txe_context_opts *opts);

/* Copies an RGBA GL_TEXTURE_2D of a wrapped context into a colour image, on the GPU. Its first
 * row is the image's top. Waits for the caller's drawing, and leaves the texture as it was. */
txe_status txe_import_texture(txe_image *dst, GLuint texture, int width, int height);

/* Waits for a colour image and names its texture, which is the image's own: only read it, and
 * only until the image is next written or destroyed. A grey image is first made colour. */
txe_status txe_export_texture(GLuint *texture, txe_image *image);

TXE_END_API
#endif
