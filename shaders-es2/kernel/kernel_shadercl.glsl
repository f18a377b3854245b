// What a ShaderCL kernel expects: colours in B, G, R order, no alpha, and black unless written.
#include "kernel/kernel_common.glsl"

#if __VERSION__ >= 300
#define varying in
#define texture2D texture
out vec4 txe_result;
#else
#define txe_result gl_FragColor
#endif

#define txe_user_texture2D txe_user_texture

vec4 txe_user_gl_FragColor;

vec4 txe_user_texture(sampler2D image, vec2 at) {
    return vec4(texture2D(image, at).bgr, 1.0);
}

// There are no mipmaps for a bias to choose among.
vec4 txe_user_texture(sampler2D image, vec2 at, float bias) {
    return txe_user_texture(image, at);
}

void main() {
    txe_user_gl_FragColor = vec4(0.0, 0.0, 0.0, 1.0);
    txe_user_main();
    txe_result = vec4(txe_user_gl_FragColor.bgr, 1.0);
}
