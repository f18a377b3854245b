// Wider numbers as little-endian bytes. Decode from txe_bytes, never from txe_levels.

// A 16-bit grey texel holds two pixels.
vec2 txe_decode16(vec4 bytes) {
    return bytes.xz + bytes.yw * 256.0;
}

// Whole numbers from 0 to 65535.
vec4 txe_encode16(vec2 values) {
    vec2 high = floor(values * (1.0 / 256.0));
    vec2 low = values - high * 256.0;
    return vec4(low.x, high.x, low.y, high.y);
}

// A signed 24-bit texel is an int32 whose last byte repeats the sign.
float txe_decode24(vec4 bytes) {
    return bytes.x + bytes.y * 256.0 + (bytes.z - step(128.0, bytes.z) * 256.0) * 65536.0;
}

// A whole number from -2^23 to 2^23 - 1.
vec4 txe_encode24(float value) {
    vec4 shifted = vec4(value, floor(value * vec3(1.0 / 256.0, 1.0 / 65536.0, 1.0 / 16777216.0)));
    return shifted - shifted.yzww * 256.0;
}
