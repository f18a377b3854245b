// The weights have a cell for one of each two opposite offsets: dy goes across from -search, and
// dx down from 1. A last column has dx = 0, with dy going down from 1.

uniform vec2 cell_size;
uniform float search;

vec2 this_cell() {
    return floor(txe_here / cell_size);
}

vec2 offset_of(vec2 cell) {
    return cell.x > 2.0 * search ? vec2(0.0, cell.y + 1.0) : vec2(cell.y + 1.0, cell.x - search);
}
