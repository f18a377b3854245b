// Adds up the rows of the patch that starts here, and turns the distance into a weight. Its root
// is stored, since the many small weights need the precision.

uniform float allowance; // The part of a distance that is put down to noise.
uniform float decay;

vec4 shade() {
    vec2 at = txe_here * src_size.zw;
    vec4 distances = texture2D(src, at);
    for (int i = 0; i < 2 * RADIUS; i++) {
        at.y += src_size.w;
        distances += texture2D(src, at);
    }
    vec4 roots = exp2(min(allowance - distances, 0.0) * decay);
    return roots * (255.0 * step(distances, vec4(254.5 / 255.0)));
}
