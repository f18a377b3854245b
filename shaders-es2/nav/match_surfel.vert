// `vertex` is a surfel, in the field's cells.
varying vec2 surfel;

void main() {
    surfel = vertex.xy;
    // A texel's four cells lie half a cell further on than the texel, on average.
    gl_Position = txe_position(vertex.xy - 0.5);
    gl_PointSize = float(SPLAT_CELLS);
}
