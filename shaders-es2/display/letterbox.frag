// A colour image, scaled into a box on a black screen, as the bytes B, G, R, X.
#define TXE_KEEP_ALPHA 1

uniform vec4 box; // Left and top in screen pixels, then 1 / width and 1 / height.

vec4 shade() {
    vec2 at = (txe_here - box.xy) * box.zw;
    vec2 from_middle = abs(at - 0.5);
    float inside = step(max(from_middle.x, from_middle.y), 0.5);
    return vec4(texture2D(src, at).bgr * (255.0 * inside), 255.0);
}
