/* The passes that sensing and recovery share. A plane is one channel as a 16-bit image, in the
 * fixed point of sense_plane.glsl. */
#ifndef TXE_HADAMARD_H
#define TXE_HADAMARD_H

#include "core/image.h"
#include "math/sampling.h"

enum {
    TXE_PLANE_ZERO = 32768 /* How a plane, or an image of measurements, stores 0. */
};

typedef enum {
    TXE_HADAMARD_DOWN,   /* Along columns. */
    TXE_HADAMARD_ACROSS, /* Then along rows, which gives whole measurements. */
    TXE_HADAMARD_UP,     /* Undoes the first, and the signs. */
} txe_hadamard_step;

/* Refuses an image that this GPU cannot hold, or whose planes it cannot. `who` starts the message.
 */
txe_status txe_plane_shape(txe_shape *out, txe_context *ctx, const char *who,
                           const txe_measurements *measurements);

/* Draws a random sign for each pixel of a plane. */
txe_status txe_draw_signs(txe_image *signs, txe_shape shape, txe_random *random);

/* `exact` rounds every byte that is read, so that the result is the same on every GPU. */
txe_status txe_hadamard(txe_image *dst, const txe_image *src, const txe_image *signs,
                        txe_hadamard_step step, bool exact);

#endif
