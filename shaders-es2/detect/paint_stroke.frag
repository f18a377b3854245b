#pragma fp16_safe

uniform float half_width;

varying vec4 ink;

vec4 shade() {
    return vec4(ink.rgb, 255.0 * clamp(half_width + 0.5 - abs(ink.a), 0.0, 1.0));
}
