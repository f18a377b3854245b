/* The exact product of integers whose partial sums may pass 24 bits. It is long multiplication:
 * each operand is cut into limbs of base 256, so small that their products are exact in floats,
 * and these go into a 32-bit total from the highest place down. If the result fits, so does the
 * total at every step, as what the lower places can still take from it is below 2^30. */
#include <math.h>

#include "core/draw.h"
#include "math/matrix_product.h"
#include "shaders.h"

enum {
    MOST_LIMBS = 3,
    EXACT_SUM = 1 << 23,
    LARGEST_LIMB_PRODUCT = 1 << 28,
    /* Storing a product and adding it to the total cost about as much as this many more terms. */
    PASS_COST = 100
};

typedef struct {
    int a_limbs, b_limbs;
    int step; /* Terms in one exact sum. */
} plan;

typedef struct {
    txe_image a[MOST_LIMBS], b[MOST_LIMBS], product, total;
} work;

/* Limbs have signs, so the lower ones are at most 128. The highest takes the rest. */
static double largest_limb(const txe_matrix *matrix, int limbs) {
    return fmax(ceil(ldexp(matrix->bound, -8 * (limbs - 1))), limbs > 1 ? 128 : 1);
}

static plan cheapest_plan(const txe_matrix *a, const txe_matrix *b) {
    int depth = txe_matrix_columns(a), least_cost = INT32_MAX;
    plan best = {};
    for (int a_limbs = 1; a_limbs <= MOST_LIMBS; a_limbs++) {
        for (int b_limbs = 1; b_limbs <= MOST_LIMBS; b_limbs++) {
            double term = largest_limb(a, a_limbs) * largest_limb(b, b_limbs);
            if (term > EXACT_SUM || term * depth > LARGEST_LIMB_PRODUCT)
                continue;
            int step = (int)(EXACT_SUM / term);
            int cost = a_limbs * b_limbs * (depth + PASS_COST * txe_divide_up(depth, step));
            if (cost < least_cost) {
                least_cost = cost;
                best = (plan){a_limbs, b_limbs, step};
            }
        }
    }
    return best;
}

static txe_status cut(txe_image *limbs, int count, const txe_image *src) {
    if (count == 1) {
        txe_image_share(limbs, src);
        return TXE_OK;
    }
    for (int i = 0; i < count; i++)
        TXE_TRY(txe_draw(&(txe_pass){
            .shader = &txe_shader_matrix_limb,
            .dst = &limbs[i],
            .inputs = {{"src", src}},
            .uniforms = {TXE_UNIFORM("shift", ldexpf(1, -8 * i)),
                         TXE_UNIFORM("base", i < count - 1 ? 256 : 0)},
        }));
    return TXE_OK;
}

/* total = total * weight + product. After the last, the total is a matrix's texels. */
static txe_status add_to_total(work *work, int weight, bool last) {
    bool first = !work->total.texture;
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_matrix_total,
        .dst = &work->total,
        .inputs = {{"src", &work->product}, {"total", first ? &work->product : &work->total}},
        .uniforms = {TXE_UNIFORM("weight", first ? 0 : weight), TXE_UNIFORM("last", last)},
    });
}

static txe_status multiply(work *work, const txe_matrix *a, const txe_matrix *b,
                           txe_product_method method) {
    plan plan = cheapest_plan(a, b);
    TXE_TRY(cut(work->a, plan.a_limbs, &a->texels));
    TXE_TRY(cut(work->b, plan.b_limbs, &b->texels));
    int depth = txe_matrix_columns(a);
    for (int place = plan.a_limbs + plan.b_limbs - 2; place >= 0; place--) {
        int weight = 256;
        for (int i = txe_max(place - plan.b_limbs + 1, 0); i <= place && i < plan.a_limbs; i++) {
            for (int first = 0; first < depth; first += plan.step, weight = 1) {
                txe_factors factors = {&work->a[i], &work->b[place - i], first,
                                       txe_min(plan.step, depth - first)};
                TXE_TRY(txe_product_of_floats(&work->product, factors, method));
                TXE_TRY(add_to_total(work, weight, place == 0 && first + plan.step >= depth));
            }
        }
    }
    return TXE_OK;
}

txe_status txe_product_of_integers(txe_image *dst, const txe_matrix *a, const txe_matrix *b,
                                   txe_product_method method) {
    const txe_image empty = txe_image_empty(dst->ctx);
    work work = {{empty, empty, empty}, {empty, empty, empty}, empty, empty};
    txe_status status = multiply(&work, a, b, method);
    txe_image_move(dst, &work.total);
    txe_image_reset(&work.product);
    for (int i = 0; i < MOST_LIMBS; i++) {
        txe_image_reset(&work.a[i]);
        txe_image_reset(&work.b[i]);
    }
    return status;
}
