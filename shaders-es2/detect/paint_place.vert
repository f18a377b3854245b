attribute vec4 vertex_extra;

varying vec4 ink; // The colour, and the distance from the stroke's middle.

void main() {
    ink = vec4(vertex_extra.rgb, vertex.z);
    gl_Position = txe_position(vertex.xy);
}
