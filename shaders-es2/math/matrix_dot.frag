// One element of a product.
#include "math/matrix_store.glsl"
#include "math/matrix_terms.glsl"

vec4 shade() {
    vec2 at = txe_here * dst_size.zw;
    float sum = 0.0, term = FIRST_TERM;
    EACH_TERM {
        sum += decode_element(texture2D(a, vec2(term, at.y))) *
               decode_element(texture2D(b, vec2(at.x, term)));
        term += TERM_STEP;
    }
    return store_sum(sum);
}
