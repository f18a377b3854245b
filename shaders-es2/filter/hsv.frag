// Four pixels of a mask, from colour. The roundings are those of OpenCV's 12-bit tables.

uniform vec3 least, most; // Hue, saturation and value. A hue that wraps ends above 179.

vec4 within(vec4 value, float low, float high) {
    return step(low, value) * step(value, vec4(high));
}

vec4 shade() {
    vec4 r, g, b;
    vec2 at = vec2(4.0 * txe_here.x - 1.5, txe_here.y);
    for (int i = 0; i < 4; i++) {
        vec4 pixel = txe_bytes(src, src_size, at);
        r[i] = pixel.r;
        g[i] = pixel.g;
        b[i] = pixel.b;
        at.x += 1.0;
    }
    vec4 value = max(max(r, g), b), spread = value - min(min(r, g), b);
    vec4 saturation = spread * txe_round(255.0 * 4096.0 / max(value, 1.0)) / 4096.0;

    vec4 sixths = mix(r - g + 4.0 * spread, b - r + 2.0 * spread, step(value, g));
    sixths = mix(sixths, g - b, step(value, r));
    vec4 hue = txe_round(sixths * txe_round(30.0 * 4096.0 / max(spread, 1.0)) / 4096.0);
    hue += 180.0 * vec4(lessThan(hue, vec4(0.0)));
    hue += 180.0 * vec4(lessThan(hue, vec4(least.x)));

    return 255.0 * step(hue, vec4(most.x)) * within(txe_round(saturation), least.y, most.y) *
           within(value, least.z, most.z);
}
