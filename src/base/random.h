/* Seeded random numbers (SplitMix64), the same on every machine. Stored measurements depend on
 * this sequence, so it must never change. */
#ifndef TXE_RANDOM_H
#define TXE_RANDOM_H

#include <math.h>
#include <stdint.h>

typedef struct {
    uint64_t state; /* The seed, to begin with. */
} txe_random;

static inline uint64_t txe_random_bits(txe_random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* From 0 to count - 1. */
static inline int txe_random_below(txe_random *random, int count) {
    return (int)((txe_random_bits(random) >> 32) * (uint64_t)count >> 32);
}

/* From 0 up to, but not including, 1. */
static inline double txe_random_uniform(txe_random *random) {
    return (double)(txe_random_bits(random) >> 11) * 0x1p-53;
}

/* Mean 0 and deviation 1. */
static inline double txe_random_normal(txe_random *random) {
    double radius = sqrt(-2.0 * log(1.0 - txe_random_uniform(random)));
    return radius * cos(2.0 * M_PI * txe_random_uniform(random));
}

#endif
