/* The inside of a txe_shared: shared_buffer.c makes and checks one, and shared.c uses it. */
#ifndef TXE_SHARED_BUFFER_H
#define TXE_SHARED_BUFFER_H

#include "core/convert.h"
#include "core/shared.h"
#include "platform/dmabuf.h"
#include "platform/egl_dmabuf.h"

struct txe_shared {
    txe_context *ctx;
    txe_dmabuf buffer;
    int plane_count;
    txe_dmabuf_map maps[TXE_MAX_PLANES];
    txe_view view; /* Of the mappings. It has no pointers unless `mapped`. */
    bool mapped;

    /* The buffer's planes as txe_unpack() takes them. Empty unless `direct`. */
    txe_image planes[TXE_MAX_PLANES];
    EGLImageKHR images[TXE_MAX_PLANES];
    bool direct, checked;

    bool busy; /* The GPU has work on it, which `fence` marks if the driver has fences. */
    EGLSyncKHR fence;
};

/* The CPU's use of `view` goes between these two. */
txe_status txe_shared_begin(txe_shared *shared, bool writing);
void txe_shared_end(txe_shared *shared);

#endif
