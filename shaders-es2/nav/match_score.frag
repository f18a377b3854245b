// The mean of the field under a scan's points. A row of the target is an angle, and a texel is 2x2
// shifts. Lengths are in widths of the field.
uniform vec4 points[POINTS / 2];
uniform vec2 first_shift, angles; // The first angle, and the step.
uniform float texels_across;

vec4 shade() {
    float row = floor(txe_here.x / texels_across);
    vec2 block = vec2(txe_here.x - 0.5 - row * texels_across, row);
    vec4 shift = (first_shift + 2.0 * block * src_size.zw).xyxy;
    float angle = angles.x + (txe_here.y - 0.5) * angles.y;
    vec4 cosine = vec4(cos(angle)), sine = sin(angle) * vec4(-1.0, 1.0, -1.0, 1.0);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < POINTS / 2; i++) {
        vec4 at = shift + cosine * points[i] + sine * points[i].yxwz;
        sum += texture2D(src, at.xy) + texture2D(src, at.zw);
    }
    return sum * (255.0 / float(POINTS));
}
