// The terms of a product: `depth` columns of `a` and rows of `b`, from `first`.
#include "math/matrix_element.glsl"
#include "math/matrix_loop.glsl"

uniform sampler2D a, b;
uniform vec4 a_size, b_size;
uniform float first, depth;
