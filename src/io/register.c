#include <texeleye/io.h>

#include "core/stage.h"

#define X(name) extern const txe_op name;
#include "io_ops.inc"
#undef X

#define X(name) &(name),
static const txe_op *const ops[] = {
#include "io_ops.inc"
    NULL};
#undef X

txe_status txe_io_register(txe_context *ctx) {
    return txe_register_ops(ctx, ops);
}
