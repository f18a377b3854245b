// The step that the prior asks for. That is total variation, or with DENOISED what the denoiser
// changed in the brightness; hue then stays with total variation.
#include "math/recover_field.glsl"

uniform float primal_step;
uniform sampler2D noisy, denoised;
uniform vec4 noisy_size;

vec4 shade() {
    vec2 levels = levels_at(src, src_size, txe_here);
#if !DENOISED
    levels += primal_step * divergence_of(dual);
#else
    levels += grey_pair(denoised, noisy_size) - grey_pair(noisy, noisy_size);
#if CHANNELS == 3
    vec2 others = divergence_of(second_dual) + divergence_of(third_dual);
    levels += primal_step * (2.0 * divergence_of(dual) - others) * (1.0 / 3.0);
#endif
#endif
    return store_signed(levels);
}
