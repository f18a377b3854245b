// From distances along rows to true ones: rows are tried outwards until none can be nearer.
#include "lib/numbers.glsl"

uniform float scale, reach;

vec4 squares(vec2 here, float rows) {
    vec4 along = 255.0 * min(txe_sample(src, src_size, here - vec2(0.0, rows)),
                             txe_sample(src, src_size, here + vec2(0.0, rows)));
#if SQUARED || !TXE_EXACT_TEXELS
    along = txe_round(along);
#endif
    return along * along + rows * rows;
}

vec4 shade() {
#if SQUARED
    vec2 here = vec2(floor(txe_here.x * 0.5) + 0.5, txe_here.y);
#else
    vec2 here = txe_here;
#endif
    vec4 least = min(squares(here, 0.0), reach * reach);
    for (float rows = 1.0; rows < 255.0; rows += 2.0) {
        if (rows * rows >= max(max(least.x, least.y), max(least.z, least.w)))
            break;
        least = min(least, min(squares(here, rows), squares(here, rows + 1.0)));
    }
#if SQUARED
    return txe_encode16(txe_here.x < 2.0 * here.x ? least.xy : least.zw);
#else
    return sqrt(txe_round(least)) * scale + TXE_NUDGE / 4.0;
#endif
}
