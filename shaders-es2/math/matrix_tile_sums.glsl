// A tile's sums, row after row. Each has the place of its coordinates modulo the tile's side.

// Only a GPU with varyings to spare has the registers for a large tile. Elsewhere the points come
// out too small, and the trial rules the method out.
const int TILE = gl_MaxVaryingVectors > 20 ? WANTED_TILE : 4;
const int QUADS = TILE / 4;
const float SIDE = float(TILE);

varying vec4 tile_sums[TILE * QUADS];
