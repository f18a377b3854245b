// The distance along the row to the nearest 0 within TEXELS texels, or 255.

// 0 in the lanes that are 0 and inside the image, and 255 or more in the others.
vec4 penalties(float x) {
    vec4 beyond = step(src_size.x - 4.0 * x + 2.0, txe_lane) + float(x < 0.0);
    return (txe_sample(src, src_size, vec2(x, txe_here.y)) + beyond) * 65536.0;
}

float least(vec4 v) {
    return min(min(v.x, v.y), min(v.z, v.w));
}

vec4 shade() {
    // From the first lane to the left, and from the last to the right.
    float left = 255.0, right = 255.0;
    for (int i = 1; i <= TEXELS; i++) {
        float away = float(i);
        left = min(left, least(penalties(txe_here.x - away) - txe_lane) + 4.0 * away);
        right = min(right, least(penalties(txe_here.x + away) + txe_lane) + 4.0 * away - 3.0);
    }
    vec4 own = penalties(txe_here.x);
    vec4 nearest = min(left + txe_lane, right + txe_lane.wzyx);
    nearest = min(nearest, min(own.x + txe_lane, own.y + abs(txe_lane - 1.0)));
    return min(nearest, min(own.z + abs(txe_lane - 2.0), own.w + txe_lane.wzyx));
}
