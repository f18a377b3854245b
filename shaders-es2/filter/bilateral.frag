// Each pixel within RADIUS weighs less with its distance and with its difference from the centre.
#include "lib/near.glsl"
#include "filter/shifted.glsl"

uniform vec2 falloff; // Powers of 2 for each squared level, and for each squared pixel.

// Unrolled, the rim's border logic would need more registers than vc4 has.
#if TXE_RIM && UNIFORM_LOOPS
uniform int last_texel;
#define LAST_TEXEL last_texel
#else
#define LAST_TEXEL TEXELS
#endif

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
    centre = txe_near(txe_here);
    sum = total = vec4(0.0);
    for (int dy = -RADIUS; dy <= RADIUS; dy++) {
        vec4 before = vec4(0.0);
        for (int i = -TEXELS; i <= LAST_TEXEL; i++) {
            vec4 texel = txe_near(txe_here + vec2(i, dy));
            for (int back = 0; back < TXE_LANES; back++) {
                int dx = TXE_LANES * i - back;
                if (dx * dx + dy * dy <= RADIUS * RADIUS)
                    add(shifted(before, texel, 4 - back), dx * dx + dy * dy);
            }
            before = texel;
        }
    }
    return centre + sum / total;
}
