/* Picks the method for a field. Without costs, that is the skeleton and two passes to fill it in.
 */
#include <math.h>
#include <string.h>

#include "core/transfer.h"
#include "nav/plan.h"
#include "shaders.h"

enum {
    STRIDES = 3 /* Tried in one pass. */
};

static_assert((STRIDES + 1) * (STRIDES + 1) == TXE_MARK_SPACING, "the passes span the marks");

static txe_status relax(txe_planner *planner, int stride) {
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_plan_relax,
        .dst = &planner->gpu_field,
        .inputs = {{"src", &planner->gpu_field}, {"runs", &planner->gpu_runs}},
        .defines = {{"STRIDES", STRIDES}, {"STEP_COST", TXE_STRAIGHT_STEP}},
        .uniforms = {TXE_UNIFORM("stride", stride)},
    });
}

static txe_status read_field(txe_planner *planner) {
    return txe_read_texels(planner->field + txe_plan_index(planner, 0, 0),
                           planner->stride * sizeof *planner->field, &planner->gpu_field);
}

static txe_status fill_skeleton(txe_planner *planner, int goal) {
    TXE_TRY(txe_plan_mark_skeleton(planner, goal));
    TXE_TRY(txe_plan_upload(&planner->gpu_field, planner, planner->field, sizeof *planner->field));
    TXE_TRY(relax(planner, STRIDES + 1));
    TXE_TRY(relax(planner, 1));
    return read_field(planner);
}

/* A tile-based GPU loads and stores the whole field in each pass, however little is drawn. */
static const char *reason_to_search(const txe_planner *planner) {
    const txe_context *ctx = planner->ctx;
    if (!txe_has(ctx, TXE_FEATURE_HIGHP) || txe_largest_point(ctx) < TXE_LARGEST_TILE)
        return "this GPU lacks 32-bit floats or large points";
    if (planner->method != TXE_FIELD_AUTO)
        return planner->method == TXE_FIELD_CPU ? "that was asked" : nullptr;
    if (txe_context_info(ctx).software_reason)
        return "the CPU renders";
    if (txe_is_small_gpu(ctx) || txe_renders_in_tiles(ctx) ||
        !txe_has(ctx, TXE_FEATURE_VERTEX_TEXTURES))
        return "this GPU is slow at many short passes";
    if (planner->search_seconds == 0)
        return "a front must have a time to beat";
    return planner->front_is_slower ? "a front was slower on this map" : nullptr;
}

static txe_status search(txe_planner *planner, int goal) {
    txe_explain(planner->ctx, "plan: searching on the CPU, since %s", reason_to_search(planner));
    double start = txe_seconds();
    TXE_TRY(txe_plan_search(planner, goal));
    planner->search_seconds = fmax(planner->search_seconds, txe_seconds() - start);
    return TXE_OK;
}

txe_status txe_plan_compute_field(txe_planner *planner, int goal) {
    memset(planner->field, 0, planner->cell_count * sizeof *planner->field);
    planner->field[goal] = TXE_AT_GOAL;
    if (!planner->costs)
        return fill_skeleton(planner, goal);
    if (reason_to_search(planner))
        return search(planner, goal);

    bool settled;
    double most_seconds = planner->method == TXE_FIELD_GPU ? INFINITY : planner->search_seconds;
    txe_explain(planner->ctx, "plan: advancing a front on the GPU");
    TXE_TRY(txe_plan_advance_front(&settled, planner, goal, most_seconds));
    if (settled)
        return read_field(planner);
    planner->front_is_slower = true;
    txe_plan_forget_front(planner);
    return search(planner, goal);
}
