// Each pixel within RADIUS weighs less with its distance and with its difference from the centre.
#include "lib/near.glsl"
#include "filter/shifted.glsl"

uniform vec2 falloff; // Powers of 2 for each squared level, and for each squared pixel.

vec4 centre, sum, total;

void add(vec4 levels, int squared_distance) {
    vec4 change = levels - centre;
#if TXE_LANES == 1
    vec4 apart = vec4(dot(abs(change.rgb), vec3(1.0)));
#else
    vec4 apart = change;
#endif
    vec4 weight = exp2(apart * apart * falloff.x + float(squared_distance) * falloff.y);
    sum += weight * change;
    total += weight;
}

vec4 shade() {
    const int texels = (RADIUS + TXE_LANES - 1) / TXE_LANES;
    centre = txe_near(txe_here);
    sum = total = vec4(0.0);
    vec2 at = txe_here - vec2(texels, RADIUS);
    for (int dy = -RADIUS; dy <= RADIUS; dy++) {
        vec4 texel = txe_near(at);
        for (int i = -texels; i <= texels; i++) {
            at.x += 1.0;
            vec4 next = i < texels ? txe_near(at) : texel;
            for (int k = 0; k < TXE_LANES; k++) {
                int dx = TXE_LANES * i + k;
                if (dx * dx + dy * dy <= RADIUS * RADIUS)
                    add(shifted(texel, next, k), dx * dx + dy * dy);
            }
            texel = next;
        }
        at += vec2(-2 * texels - 1, 1);
    }
    return centre + sum / total;
}
