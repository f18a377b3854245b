#include <texeleye/interop.h>

#include "core/convert.h"
#include "core/gpu.h"
#include "core/operation.h"
#include "core/render.h"

static txe_status copy_from_texture(txe_image *dst, GLuint texture, txe_shape shape) {
    TXE_TRY(txe_run_held_pass(dst->ctx));
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (glIsTexture(texture))
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    bool usable = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    txe_status status = glGetError() == GL_NO_ERROR && usable
                            ? txe_image_allocate(dst, shape)
                            : txe_fail(dst->ctx, TXE_ERR_ARGUMENT,
                                       "%u is no RGBA texture of the wrapped context", texture);
    if (status == TXE_OK) {
        txe_texture_bind(dst->texture, 0, false);
        glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, shape.width, shape.height);
        /* The caller may draw to its texture as soon as this returns. */
        status = txe_finish(dst->ctx);
        dst->texture->spoiled = status != TXE_OK;
    }
    glDeleteFramebuffers(1, &framebuffer);
    return status;
}

txe_status txe_import_texture(txe_image *dst, GLuint texture, int width, int height) {
    if (!dst)
        return TXE_ERR_ARGUMENT;
    txe_context *ctx = dst->ctx;
    if (!ctx->egl.shares_with)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "textures are shared only by txe_context_wrap()");
    if (eglGetCurrentContext())
        glFinish();
    TXE_TRY(txe_enter(ctx));
    txe_status status =
        copy_from_texture(dst, texture, (txe_shape){TXE_FORMAT_COLOUR, width, height});
    txe_leave(ctx);
    return status;
}

txe_status txe_export_texture(GLuint *texture, txe_image *image) {
    if (!texture || !image)
        return TXE_ERR_ARGUMENT;
    TXE_TRY(txe_check_source(image->ctx, "export", image, TXE_TAKES_8_BIT));
    TXE_TRY(txe_to_colour(image, image));
    TXE_TRY(txe_finish(image->ctx));
    TXE_TRY(txe_check_readable(image));
    *texture = image->texture->name;
    return TXE_OK;
}
