/* vc4 compiles at the first draw. If it runs out of registers then, it skips the draw and reports
 * nothing. So each new program must first be seen to write a texel. */
#ifndef TXE_TRIAL_H
#define TXE_TRIAL_H

#include "core/context.h"

txe_status txe_trial_start(txe_context *ctx);
void txe_trial_stop(txe_context *ctx);

/* Tries the program in use. Changes the target and turns blending off. */
txe_status txe_trial_draw(txe_context *ctx, const char *name);

#endif
