/* The figures of one row of `texeleye bench`: warm, the median of repeats, and the GPU drained. */
#ifndef TXE_CLI_BENCH_MEASURE_H
#define TXE_CLI_BENCH_MEASURE_H

#include "cli/cli.h"

typedef struct {
    const char *work; /* Pipeline text. */
    int width, height;
    bool colour;
    double seconds; /* To spend on each figure. */
} cli_bench_job;

/* Milliseconds; NAN for what was not measured. */
typedef struct {
    double on_gpu, with_transfer;
} cli_bench_times;

typedef struct {
    cli_bench_times ours, plain;
    double copy;
    double difference; /* The most that a byte of ours is from the plain shader's, or NAN. */
} cli_bench_row;

txe_status cli_bench_measure(cli_bench_row *out, txe_context *ctx, const cli_bench_job *job);

#endif
