// Marks where `src` less `other` is above a margin, which lies half-way between whole numbers.
#pragma fp16_safe

uniform sampler2D other;
uniform float margin;

vec4 shade() {
    vec4 excess = txe_levels(src, src_size, txe_here) - txe_levels(other, src_size, txe_here);
    return step(margin, excess) * 255.0;
}
