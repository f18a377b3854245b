#include "bench/support/timing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/base.h"

enum {
    BATCHES = 7
};

void bench_check(const txe_context *ctx, txe_status status) {
    if (status == TXE_OK)
        return;
    fprintf(stderr, "%s\n", txe_message(ctx));
    exit(1);
}

static double batch_seconds(txe_context *ctx, void (*work)(void *), void *user, int calls) {
    double start = txe_seconds();
    for (int i = 0; i < calls; i++)
        work(user);
    if (ctx)
        bench_check(ctx, txe_finish(ctx));
    return (txe_seconds() - start) / calls;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

bench_time bench_measure(txe_context *ctx, void (*work)(void *), void *user, double seconds) {
    batch_seconds(ctx, work, user, 2);
    int calls = (int)fmin(1 + seconds / BATCHES / batch_seconds(ctx, work, user, 2), 100000);
    double times[BATCHES];
    clock_t start = clock();
    for (int i = 0; i < BATCHES; i++)
        times[i] = batch_seconds(ctx, work, user, calls);
    double cpu_seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    qsort(times, BATCHES, sizeof times[0], ascending);
    return (bench_time){1000 * times[BATCHES / 2], 1000 * cpu_seconds / (BATCHES * calls)};
}

void *bench_allocate(size_t bytes) {
    void *memory = calloc(bytes, 1);
    if (!memory) {
        perror("bench");
        exit(1);
    }
    return memory;
}
