// Covers the target for a user's kernel, whose version of GLSL it has to share.
#if __VERSION__ >= 300
#define attribute in
#define varying out
#endif

attribute vec4 vertex;
varying vec2 txe_uv;
varying float x, y;

void main() {
    txe_uv = vertex.xy * 0.5 + 0.5;
    x = txe_uv.x;
    y = txe_uv.y;
    gl_Position = vertex;
}
