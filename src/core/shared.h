/* What the camera and the display need from a shared buffer, beyond <texeleye/dmabuf.h>. */
#ifndef TXE_CORE_SHARED_H
#define TXE_CORE_SHARED_H

#include <texeleye/dmabuf.h>

#include "core/draw.h"

/* Fails unless the GPU and the CPU see the same bytes now. The buffer is then no longer direct. */
txe_status txe_shared_check(txe_shared *shared);

/* Has a pass write the bytes of a buffer's only plane, four for each texel. The pass needs no
 * `dst` or `shape`. It does not wait. */
txe_status txe_shared_draw(txe_shared *shared, const txe_pass *pass);

#endif
