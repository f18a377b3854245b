// Sums one tile of a product. The vertex is the tile's number within a band of rows, and `b` comes
// from matrix_deal.frag.
#include "math/matrix_terms.glsl"
#include "math/matrix_tile_sums.glsl"

uniform vec2 band; // Tiles across, and the top row.

vec4 fetch_four(sampler2D matrix, vec4 x, vec4 y) {
    return vec4(decode_element(texture2DLod(matrix, vec2(x.x, y.x), 0.0)),
                decode_element(texture2DLod(matrix, vec2(x.y, y.y), 0.0)),
                decode_element(texture2DLod(matrix, vec2(x.z, y.z), 0.0)),
                decode_element(texture2DLod(matrix, vec2(x.w, y.w), 0.0)));
}

// Four centres from `start`. A point that crossed the edge might be clipped whole, so the last
// tile moves back: what would lie past the edge is taken from the tile before.
vec4 four_places(float start, float length) {
    vec4 places = start + vec4(0.5, 1.5, 2.5, 3.5);
    return places - SIDE * step(length, places);
}

void main() {
    float down = floor((vertex.x + 0.5) / band.x);
    vec2 corner = vec2(vertex.x - down * band.x, down) * SIDE + vec2(0.0, band.y);
    gl_Position = txe_position(min(corner, dst_size.xy - SIDE) + 0.5 * SIDE);
    gl_PointSize = SIDE;

    float term = (first + 0.5) * a_size.z;
    vec4 columns[QUADS], rows[QUADS], from_a[QUADS], from_b[QUADS], sums[TILE * QUADS];
    for (int i = 0; i < QUADS; i++) {
        vec4 turns = 4.0 * float(i) + vec4(0.0, 1.0, 2.0, 3.0);
        columns[i] = (corner.x / SIDE + 0.5 + turns * band.x) * b_size.z;
        rows[i] = four_places(corner.y + 4.0 * float(i), dst_size.y) * dst_size.w;
        from_a[i] = fetch_four(a, vec4(term), rows[i]);
        from_b[i] = fetch_four(b, columns[i], vec4(term));
    }
    for (int i = 0; i < TILE * QUADS; i++)
        sums[i] = vec4(0.0);

    // Few such vertices run at once, so each fetches a term ahead rather than wait.
    REPEAT(int(depth)) {
        vec4 next_a[QUADS], next_b[QUADS];
        term += a_size.z;
        for (int i = 0; i < QUADS; i++) {
            next_a[i] = fetch_four(a, vec4(term), rows[i]);
            next_b[i] = fetch_four(b, columns[i], vec4(term));
        }
        for (int i = 0; i < QUADS; i++)
            for (int lane = 0; lane < 4; lane++)
                for (int j = 0; j < QUADS; j++)
                    sums[(4 * i + lane) * QUADS + j] += from_a[i][lane] * from_b[j];
        for (int i = 0; i < QUADS; i++) {
            from_a[i] = next_a[i];
            from_b[i] = next_b[i];
        }
    }

    // No other tile draws over the first place.
    sums[0].x = least_last_byte > 0.0 ? sums[0].x : OVERFLOW;
    for (int i = 0; i < TILE * QUADS; i++)
        tile_sums[i] = sums[i];
}
