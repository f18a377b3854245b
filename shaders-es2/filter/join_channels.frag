// A colour image from three grey ones; `src` is the red.
#pragma fp16_safe

uniform sampler2D green, blue;

vec4 shade() {
    vec2 pixel = txe_here - 0.5;
    return vec4(txe_grey(src, src_size, pixel), txe_grey(green, src_size, pixel),
                txe_grey(blue, src_size, pixel), 255.0);
}
