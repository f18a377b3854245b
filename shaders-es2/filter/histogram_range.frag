// The least and the greatest level in one patch of PATCH_X by PATCH_Y texels.

uniform float slack; // Widens the range.

vec4 shade() {
    vec2 at = (txe_here - 0.5) * vec2(PATCH_X, PATCH_Y) + 0.5;
    vec4 least = vec4(1.0), greatest = vec4(0.0);
    for (int j = 0; j < PATCH_Y; j++) {
        for (int i = 0; i < PATCH_X; i++) {
            vec4 texel = txe_sample(src, src_size, at);
            least = min(least, texel);
            greatest = max(greatest, texel);
            at.x += 1.0;
        }
        at += vec2(-PATCH_X, 1);
    }
    least.xy = min(least.xy, least.zw);
    greatest.xy = max(greatest.xy, greatest.zw);
    return vec4(255.0 * min(least.x, least.y) - slack, 255.0 * max(greatest.x, greatest.y) + slack,
                0.0, 0.0);
}
