// The table with a row for each angle: angle_row in src/detect/hough.c.
#include "lib/numbers.glsl"

uniform sampler2D angles;
uniform vec4 angles_size;

float angle_entry(float column, float row) {
    return txe_decode24(txe_bytes(angles, angles_size, vec2(column + 0.5, row)));
}

// What a pixel across the line (column 0) or along it (column 2) adds to rho, in cells.
float angle_factor(float column, float row) {
    return (angle_entry(column, row) + angle_entry(column + 1.0, row) / 8388608.0) / 262144.0;
}

// The rho, in cells, at which this angle's row of the accumulator starts. It is even.
float first_cell(float row) {
    return angle_entry(4.0, row);
}
