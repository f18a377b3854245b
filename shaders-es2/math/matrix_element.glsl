// A matrix's element is digits * 2^scale. The first three bytes hold digits + 2^23, low byte
// first, and the last holds scale + 128. The digits use all their 24 bits, unless the scale is at
// its least. A last byte of 0 marks an overflow, which passes on to whatever is made from it.
#ifndef QUICK
#define QUICK 0
#endif

#define HUGE 1.7014118e38 // 2^127: no element is as large.
#define OVERFLOW 3.0e38

// Of the elements that have been decoded.
float least_last_byte = 1.0;

// (x + big) - big rounds x. The min() keeps compilers from cancelling the two.
#define ROUND_OFF(x, big) (min((x) + (big), OVERFLOW) - (big))

// Exact from -125 to 105, also where exp2() is only close.
float power_of_two(float exponent) {
    float near = exp2(exponent);
    return ROUND_OFF(near * 1.0078125, near * 1048576.0);
}

// `texel` is as GL gives it, from 0 to 1.
float decode_element(vec4 texel) {
    least_last_byte = min(least_last_byte, texel.w);
#if QUICK
    // The sum's own rounding takes care of the two low bytes.
    const vec2 unit = vec2(65536.0, 1.0), big = 12582912.0 * unit;
    vec2 high = min(texel.zw * (255.0 * unit) + big, OVERFLOW) - (big + 128.0 * unit);
    return (high.x + texel.y * 65280.0 + texel.x * 255.0) * exp2(high.y);
#else
    vec4 bytes = floor(texel * 255.0 + vec4(0.5, 0.5, -127.5, -127.5));
    return dot(bytes.xyz, vec3(1.0, 256.0, 65536.0)) * power_of_two(bytes.w);
#endif
}

// False for NaN too.
bool is_number(float value) {
    return abs(value) < HUGE && least_last_byte > 0.0;
}

vec4 encode_element(float value) {
    // One too small at worst, however log2() errs.
    float scale = max(floor(log2(max(abs(value), 1.0e-33)) - 22.01), -125.0);
    float digits = value * power_of_two(-scale - 21.0) * 2097152.0;
    float excess = step(8388607.5, abs(digits));
    digits = floor(digits * (1.0 - 0.5 * excess) + 0.5);
    vec2 high = floor(digits * vec2(1.0 / 256.0, 1.0 / 65536.0));
    vec4 bytes = vec4(vec2(digits, high.x) - 256.0 * high, vec2(high.y, scale + excess) + 128.0);
    return is_number(value) ? bytes : vec4(0.0);
}

bool fits_24_bits(float whole) {
    return whole >= -8388608.0 && whole < 8388608.0;
}
