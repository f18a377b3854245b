#include "tests/faults/faults.h"

#include <GLES2/gl2.h>
#include <GLES2/gl2ext.h>

fault_plan faults;
static GLenum pending_error;

void fail_each_in_turn(txe_context *ctx, fault_job *work, const void *user) {
    CHECK_OK(ctx, work(ctx, user));
    txe_context_trim(ctx);
    size_t kept_bytes = txe_context_counters(ctx).texture_bytes;
    for (int nth = 1;; nth++) {
        faults.countdown = nth;
        txe_status status = work(ctx, user);
        bool reached = faults.countdown == 0;
        faults.countdown = 0;
        CHECK_THAT(reached || status == TXE_OK, "%s", txe_message(ctx));
        CHECK(status == TXE_OK || *txe_message(ctx));
        CHECK_OK(ctx, txe_finish(ctx));
        txe_context_trim(ctx);
        CHECK_THAT(txe_context_counters(ctx).texture_bytes <= kept_bytes,
                   "fault %d leaks a texture", nth);
        if (!reached)
            return;
    }
}

static bool fails_now(void) {
    if (faults.countdown <= 0)
        return false;
    return --faults.countdown == 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the linker's names.
#define WRAP(type, name, parameters)                                                               \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters

WRAP(void *, malloc, (size_t size)) {
    return fails_now() ? nullptr : __real_malloc(size);
}

WRAP(void *, calloc, (size_t count, size_t size)) {
    return fails_now() ? nullptr : __real_calloc(count, size);
}

WRAP(void *, realloc, (void *old, size_t size)) {
    return fails_now() ? nullptr : __real_realloc(old, size);
}

WRAP(GLuint, glCreateShader, (GLenum stage)) {
    return fails_now() ? 0 : __real_glCreateShader(stage);
}

WRAP(GLuint, glCreateProgram, (void)) {
    return fails_now() ? 0 : __real_glCreateProgram();
}

WRAP(GLenum, glCheckFramebufferStatus, (GLenum target)) {
    return fails_now() ? GL_FRAMEBUFFER_UNSUPPORTED : __real_glCheckFramebufferStatus(target);
}

WRAP(void, glTexImage2D,
     (GLenum target, GLint level, GLint stored, GLsizei width, GLsizei height, GLint border,
      GLenum format, GLenum type, const void *pixels)) {
    if (stored != GL_RGBA || format != GL_RGBA || type != GL_UNSIGNED_BYTE)
        abort(); /* Only RGBA8 works on every board. */
    if (fails_now())
        pending_error = GL_OUT_OF_MEMORY;
    else
        __real_glTexImage2D(target, level, stored, width, height, border, format, type, pixels);
}

WRAP(void, glBufferData, (GLenum target, GLsizeiptr size, const void *data, GLenum usage)) {
    if (fails_now())
        pending_error = GL_OUT_OF_MEMORY;
    else
        __real_glBufferData(target, size, data, usage);
}

WRAP(GLenum, glGetError, (void)) {
    GLenum error = faults.lose_context ? GL_CONTEXT_LOST_KHR : pending_error;
    pending_error = GL_NO_ERROR;
    return error ? error : __real_glGetError();
}

WRAP(void, glDrawArrays, (GLenum mode, GLint first, GLsizei count)) {
    faults.draws++;
    if (!faults.skip_draws)
        __real_glDrawArrays(mode, first, count);
}

WRAP(void, glFinish, (void)) {
    faults.finishes++;
    __real_glFinish();
}
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)
