// Finds the gradient's peaks among four pixels. Red has a bit for each that is above the low
// threshold, and green for each above the high one. `src` is grey, or what canny_colour makes.
#include "lib/numbers.glsl"
#include "filter/span.glsl"

uniform vec2 thresholds; // Low and high, each half-way between whole numbers.

// Six pixels of a row: our four, and one on each side.
struct six {
    vec3 left, right;
};

#define SHIFTED_LEFT(row) vec4(row.left, row.right.x)
#define OURS(row) vec4(row.left.yz, row.right.xy)
#define SHIFTED_RIGHT(row) vec4(row.left.z, row.right)

#if TXE_LANES == 4
span levels_at(float y) {
    span row = span_at(y);
#if TXE_EXACT_TEXELS && !L2
    return span(row.left * 255.0, row.right * 255.0);
#else
    return span(txe_round(row.left * 255.0), txe_round(row.right * 255.0));
#endif
}

// The compiler shares the rows between calls.
void gradients(out six dx, out six dy, float row) {
    span above = levels_at(txe_here.y + (row - 1.0)), below = levels_at(txe_here.y + (row + 1.0));
    span middle = levels_at(txe_here.y + row);
    vec4 a = above.left + 2.0 * middle.left + below.left;
    vec4 b = above.right + 2.0 * middle.right + below.right;
    dx = six(vec3(a.zw, b.x) - a.xyz, b.yzw - vec3(a.w, b.xy));
    a = below.left - above.left;
    b = below.right - above.right;
    dy = six(a.xyz + 2.0 * a.yzw + vec3(a.zw, b.x), vec3(a.w, b.xy) + 2.0 * b.xyz + b.yzw);
}
#else
void gradients(out six dx, out six dy, float row) {
    vec2 at = vec2(4.0 * txe_here.x - 2.5, txe_here.y + row), each[6];
    for (int i = 0; i < 6; i++) {
        each[i] = txe_decode16(txe_bytes(src, src_size, at)) - 1024.0;
        at.x += 1.0;
    }
    dx = six(vec3(each[0].x, each[1].x, each[2].x), vec3(each[3].x, each[4].x, each[5].x));
    dy = six(vec3(each[0].y, each[1].y, each[2].y), vec3(each[3].y, each[4].y, each[5].y));
}
#endif

vec3 strength(vec3 dx, vec3 dy, vec3 x, float y) {
    vec3 inside = vec3(y > 0.0 && y < src_size.y);
#if TXE_RIM || TXE_LANES == 1
    inside *= step(0.0, x) * step(x, vec3(src_size.x - 0.5));
#endif
#if L2
    return (dx * dx + dy * dy) * inside;
#else
    return (abs(dx) + abs(dy)) * inside;
#endif
}

six strengths(out six dx, out six dy, float row) {
    gradients(dx, dy, row);
    vec3 x = 4.0 * txe_here.x + vec3(-3.0, -2.0, -1.0);
    return six(strength(dx.left, dy.left, x, txe_here.y + row),
               strength(dx.right, dy.right, x + 3.0, txe_here.y + row));
}

vec4 choose(bvec4 first, vec4 a, vec4 b) {
    return vec4(first.x ? a.x : b.x, first.y ? a.y : b.y, first.z ? a.z : b.z, first.w ? a.w : b.w);
}

vec4 shade() {
    six dx6, dy6;
    six above = strengths(dx6, dy6, -1.0), below = strengths(dx6, dy6, 1.0);
    six middle = strengths(dx6, dy6, 0.0);
    vec4 dx = txe_round(OURS(dx6)), dy = txe_round(OURS(dy6));

    // What a peak must exceed along each direction. As in OpenCV, it may tie with the pixel to
    // its right or below it.
    vec4 across = max(SHIFTED_LEFT(middle), SHIFTED_RIGHT(middle) - 1.0);
    vec4 down = max(OURS(above), OURS(below) - 1.0);
    vec4 rising = max(SHIFTED_RIGHT(above), SHIFTED_LEFT(below));
    vec4 falling = max(SHIFTED_LEFT(above), SHIFTED_RIGHT(below));

    // OpenCV's tan(22.5 degrees), whose products with whole gradients are exact.
    vec4 shallow = abs(dx) * (13573.0 / 32768.0);
    vec4 rival = choose(lessThan(dx * dy, vec4(0.0)), rising, falling);
    rival = choose(greaterThan(abs(dy) - 2.0 * abs(dx), shallow), down, rival);
    rival = choose(lessThan(abs(dy), shallow), across, rival) + 0.5;

    const vec4 bits = vec4(1.0, 2.0, 4.0, 8.0);
    vec4 ours = OURS(middle);
    return vec4(dot(step(max(rival, thresholds.x), ours), bits),
                dot(step(max(rival, thresholds.y), ours), bits), 0.0, 0.0);
}
