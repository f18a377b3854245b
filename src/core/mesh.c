#include <stdlib.h>

#include "core/gpu.h"
#include "core/render.h"

txe_status txe_mesh_create(txe_mesh **out, txe_context *ctx) {
    *out = calloc(1, sizeof **out);
    if (!*out)
        return txe_fail_memory(ctx);
    (*out)->ctx = ctx;
    return TXE_OK;
}

txe_status txe_mesh_write(txe_mesh *mesh, const float *vertices, int count, int floats_each) {
    TXE_TRY(txe_enter(mesh->ctx));
    if (!mesh->buffer)
        glGenBuffers(1, &mesh->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->buffer);
    /* New storage each time, so that earlier draws are not waited for. */
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(float) * count * floats_each, vertices,
                 GL_STATIC_DRAW);
    mesh->floats_each = floats_each;
    txe_status status = txe_check_gl(mesh->ctx, "store vertices");
    txe_leave(mesh->ctx);
    return status;
}

void txe_mesh_destroy(txe_mesh *mesh) {
    if (mesh && txe_enter(mesh->ctx) == TXE_OK) {
        glDeleteBuffers(1, &mesh->buffer);
        txe_leave(mesh->ctx);
    }
    free(mesh);
}
