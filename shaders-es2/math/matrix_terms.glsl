// The terms of a product: `depth` columns of `a` and rows of `b`, from `first`.
#include "math/matrix_element.glsl"

uniform sampler2D a, b;
uniform vec4 a_size, b_size;
uniform float first;
uniform int depth;

#define FIRST_TERM ((first + 0.5) * a_size.z)
#define TERM_STEP a_size.z

#if UNIFORM_LOOPS
#define EACH_TERM for (int k = 0; k < depth; k++)
#else
#define EACH_TERM for (int k = 0; k < 512; k++) if (k >= depth) break; else
#endif
