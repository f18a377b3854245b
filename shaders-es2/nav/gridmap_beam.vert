void main() {
    gl_Position = txe_position(vertex.xy);
    gl_PointSize = 1.0;
}
