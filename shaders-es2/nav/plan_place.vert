// `vertex` is a cell and its closeness.
#include "nav/plan_field.glsl"

varying vec3 bytes;

void main() {
    bytes = closeness_bytes(vertex.z);
    gl_Position = txe_position(vertex.xy + 0.5);
    gl_PointSize = 1.0;
}
