// One element of a product. The target may hold several slices of the result side by side, which
// take the terms in turn.
#include "math/matrix_store.glsl"
#include "math/matrix_terms.glsl"

uniform float slices;

vec4 shade() {
    vec2 at = txe_here * vec2(b_size.z, a_size.w), place = fract(at);
    float slice = floor(at.x) + floor(at.y);
    int count = int((depth - slice - 0.5) / slices) + 1;
    float sum = 0.0, term = (first + slice + 0.5) * a_size.z, stride = slices * a_size.z;
    REPEAT(count) {
        sum += decode_element(texture2D(a, vec2(term, place.y))) *
               decode_element(texture2D(b, vec2(place.x, term)));
        term += stride;
    }
    return store_sum(sum);
}
