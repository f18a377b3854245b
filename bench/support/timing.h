/* What the C benchmarks share. Each prints JSON lines for bench/compare.py. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <texeleye/texeleye.h>

typedef struct {
    double ms;     /* On the clock, with the GPU drained. */
    double cpu_ms; /* Of every thread of the process. */
} bench_time;

/* The median over batches of calls, after a warm one. `ctx` is null for work on the CPU alone. */
bench_time bench_measure(txe_context *ctx, void (*work)(void *), void *user, double seconds);

/* Ends the program with the context's message unless the status is TXE_OK. */
void bench_check(const txe_context *ctx, txe_status status);

/* Zeroed. Exits if there is no memory. */
void *bench_allocate(size_t bytes);

#endif
