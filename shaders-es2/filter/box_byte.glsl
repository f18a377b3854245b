// One byte of sums that are nearly whole, and below 65536.
vec4 byte_of(vec4 sums, bool high) {
    vec4 upper = floor((sums + 0.5) / 256.0);
    return high ? upper : sums - 256.0 * upper;
}
