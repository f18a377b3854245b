/* The host's side of matrix_element.glsl. The loops have no branches and run over whole blocks,
 * so that compilers use vector instructions. */
#include <string.h>

#include "math/matrix.h"

enum {
    FRACTION_BITS = 23, /* Of a float. */
    ONE = 1 << FRACTION_BITS,
    /* A float's biased exponent, less the texel's scale byte. */
    SCALE_OFFSET = 127 + 22 - 128,
    LEAST_SCALE = 3,
    LEAST_EXPONENT = LEAST_SCALE + SCALE_OFFSET
};

static inline float as_float(int32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline int32_t as_bits(float value) {
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline uint32_t encode(uint32_t word, int32_t size) {
    /* Rounds the last bit away, to even. */
    size += size >> 1 & size & 1;
    int32_t exponent = txe_max(size >> FRACTION_BITS, LEAST_EXPONENT);
    int32_t digits = (int32_t)as_float(size - (exponent - 127 - 22) * ONE);
    return (uint32_t)(exponent - SCALE_OFFSET) << 24 | (ONE + (word >> 31 ? -digits : digits));
}

float txe_matrix_encode(uint32_t *words, int count) {
    const int32_t most = as_bits((float)TXE_MATRIX_HUGE);
    int32_t peaks[TXE_MATRIX_BLOCK] = {}, peak = 0;
    for (uint32_t *block = words; block < words + count; block += TXE_MATRIX_BLOCK) {
        for (int i = 0; i < TXE_MATRIX_BLOCK; i++) {
            int32_t size = (int32_t)(block[i] & INT32_MAX);
            peaks[i] = txe_max(peaks[i], size);
            block[i] = encode(block[i], txe_min(size, most));
        }
    }
    for (int i = 0; i < TXE_MATRIX_BLOCK; i++)
        peak = txe_max(peak, peaks[i]);
    return as_float(peak);
}

bool txe_matrix_decode(uint32_t *words, int count) {
    int32_t overflows = 0;
    for (uint32_t *block = words; block < words + count; block += TXE_MATRIX_BLOCK) {
        for (int i = 0; i < TXE_MATRIX_BLOCK; i++) {
            int32_t scale = (int32_t)(block[i] >> 24), digits = (int32_t)(block[i] % (2 * ONE));
            overflows += scale == 0;
            block[i] = as_bits((float)(digits - ONE) * as_float((scale - 128 + 127) * ONE));
        }
    }
    return overflows == 0;
}
