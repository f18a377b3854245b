/* The field of a map without costs: the skeleton, and two passes that fill in the rest. */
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

txe_status txe_plan_compute_field(txe_planner *planner, int goal) {
    memset(planner->field, 0, planner->cell_count * sizeof *planner->field);
    planner->field[goal] = TXE_AT_GOAL;
    if (planner->costs)
        return txe_plan_spread_costs(planner, goal);
    TXE_TRY(txe_plan_mark_skeleton(planner, goal));
    TXE_TRY(txe_plan_upload(&planner->gpu_field, planner, planner->field, sizeof *planner->field));
    TXE_TRY(relax(planner, STRIDES + 1));
    TXE_TRY(relax(planner, 1));
    return txe_read_texels(planner->field + txe_plan_index(planner, 0, 0),
                           planner->stride * sizeof *planner->field, &planner->gpu_field);
}
