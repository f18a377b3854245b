/* The plain shaders that `texeleye bench` measures ours against. */
#ifndef TXE_CLI_BENCH_PLAIN_H
#define TXE_CLI_BENCH_PLAIN_H

#include <texeleye/kernel.h>

#include "cli/cli.h"

typedef struct {
    txe_kernel *kernel; /* Null if no plain shader does this work. */
    txe_kernel_opts opts;
    const char *before; /* A pipeline that makes its input from ours. */
    int reach;          /* This near to the edge, its border rule makes it differ from ours. */
    double fetches;     /* For each pixel. */
} cli_plain;

/* The plain shader that does what the pipeline text does. Destroy its kernel. */
txe_status cli_plain_for(cli_plain *out, txe_context *ctx, const char *text);

#endif
