// The least level in a window, or with GREATEST the greatest. Across, the window is the pixels
// from LEFT to RIGHT; down, it is ROWS rows from `top` to `bottom`, `row_step` apart.
//
// A fetch beyond the edge gives the edge, which the window holds anyway. Only the lanes of
// packed grey need care.
#pragma fp16_safe

uniform float top, bottom, row_step;

#if GREATEST
#define BEST max
#define WORST 0.0
#else
#define BEST min
#define WORST 1.0
#endif

vec4 best_down(float x) {
    vec4 best = txe_sample(src, src_size, vec2(x, txe_here.y + bottom));
    vec2 at = vec2(x, txe_here.y + top);
    for (int j = 1; j < ROWS; j++) {
        best = BEST(best, txe_sample(src, src_size, at));
        at.y += row_step;
    }
    return best;
}

#if TXE_LANES == 4 && LEFT < 0
// The pixels of the texel `i` away, each the best of its column.
vec4 pixels_at(int i) {
    float column = txe_here.x + float(i);
    vec4 x = 4.0 * (column - 0.5) + txe_lane;
    vec4 outside = clamp(i < 0 ? vec4(-2.0 * column) : x - (src_size.x - 1.0), 0.0, 1.0);
    return GREATEST == 1 ? best_down(column) - outside : best_down(column) + outside;
}

// A texel that only some lanes' windows hold in full. Going outwards lets lanes share the work.
void add_end(inout vec4 best, int i) {
    vec4 pixels = pixels_at(i), part = vec4(WORST);
    for (int n = 0; n < 4; n++) {
        int k = i < 0 ? 3 - n : n;
        float pixel = i < 0 ? pixels[3 - n] : pixels[n];
        for (int lane = 0; lane < 4; lane++)
            if (4 * i + k - lane >= LEFT && 4 * i + k - lane <= RIGHT)
                part[lane] = BEST(part[lane], pixel);
    }
    best = BEST(best, part);
}

vec4 shade() {
    const int first = -((3 - LEFT) / 4), last = (RIGHT + 3) / 4;
    vec4 shared = vec4(WORST);
    for (int i = first + 2; i <= last - 2; i++)
        shared = BEST(shared, pixels_at(i));
    vec4 best = vec4(BEST(BEST(shared.x, shared.y), BEST(shared.z, shared.w)));
    add_end(best, first);
    add_end(best, first + 1);
    if (last - 1 > first + 1)
        add_end(best, last - 1);
    if (last > first + 1)
        add_end(best, last);
    return best * 255.0;
}
#else
vec4 shade() {
    vec4 best = vec4(WORST);
    float x = txe_here.x + float(LEFT);
    for (int i = LEFT; i <= RIGHT; i++) {
        best = BEST(best, best_down(x));
        x += 1.0;
    }
    return best * 255.0;
}
#endif
