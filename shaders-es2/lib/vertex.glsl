// Comes before every vertex shader. Precisions match lib/pixel.glsl, so uniforms can be shared.

#if TXE_HIGHP
precision highp sampler2D;
#else
precision mediump float;
precision mediump int;
precision mediump sampler2D;
#endif

attribute highp vec4 vertex;
uniform vec4 dst_size;

// From the target's texels, where (0.5, 0.5) is the first one's centre, to gl_Position.
highp vec4 txe_position(highp vec2 at) {
    return vec4(at * dst_size.zw * 2.0 - 1.0, 0.0, 1.0);
}
