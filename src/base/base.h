/* Small things that every layer uses. */
#ifndef TXE_BASE_H
#define TXE_BASE_H

#include <stddef.h>
#include <stdint.h>
#include <time.h>

#include <texeleye/status.h>

#define TXE_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Returns from the calling function unless `call` succeeds. */
#define TXE_TRY(call)                                                                              \
    do {                                                                                           \
        txe_status tried = (call);                                                                 \
        if (tried != TXE_OK)                                                                       \
            return tried;                                                                          \
    } while (0)

static inline int txe_min(int a, int b) {
    return a < b ? a : b;
}

static inline int txe_max(int a, int b) {
    return a > b ? a : b;
}

static inline int txe_clamp(int value, int low, int high) {
    return txe_min(txe_max(value, low), high);
}

static inline int txe_divide_up(int value, int divisor) {
    return (value + divisor - 1) / divisor;
}

/* CLOCK_MONOTONIC. */
static inline double txe_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
