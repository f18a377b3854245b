// Deals out the columns of a product's right factor: the first of every tile, then the second, and
// so on. Neighbouring vertices then fetch neighbouring texels, which doubles their speed.
uniform float tiles_across;

vec4 shade() {
    float turn = floor(txe_here.x / tiles_across), tile = txe_here.x - 0.5 - turn * tiles_across;
    float column = tile * float(TILE) + turn + 0.5;
    // The last tile moves back, as in matrix_tile.vert.
    column -= float(TILE) * step(src_size.x, column);
    return txe_levels(src, src_size, vec2(column, txe_here.y));
}
