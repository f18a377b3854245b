/* Without costs, two passes fill in the skeleton. With them, a round of passes with strides from 64
 * cells down to 1 carries the front 255 cells straight and as many diagonally, and the field is
 * final when single steps raise no cell. */
#include <string.h>

#include "core/transfer.h"
#include "nav/plan.h"
#include "shaders.h"

enum {
    STRIDES = 3, /* Tried in one pass. */
    LONGEST_STRIDE = 64,
    BLOCK = 16, /* Cells a side that share a flag. */
};

static txe_status relax(txe_planner *planner, bool diagonal, int stride, int strides) {
    int step = txe_plan_step(planner, 0, diagonal) / (planner->costs ? 10 : 1);
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_plan_relax,
        .dst = &planner->gpu_field,
        .inputs = {{"src", &planner->gpu_field},
                   {"runs", &planner->gpu_runs[diagonal]},
                   {planner->costs ? "costs" : NULL, &planner->gpu_costs}},
        .defines = {{"STRIDES", strides}, {"HAS_COSTS", planner->costs != NULL}},
        .uniforms = {TXE_UNIFORM("direction", 1, diagonal), TXE_UNIFORM("stride", stride),
                     TXE_UNIFORM("step_cost", step), TXE_UNIFORM("keeps_flag", diagonal)},
    });
}

/* Ends with single steps, straight and then diagonal, whose rises stay flagged. */
static txe_status run_round(txe_planner *planner) {
    for (int stride = LONGEST_STRIDE; stride >= 1; stride /= STRIDES + 1) {
        for (int diagonal = 0; diagonal < 2; diagonal++) {
            int longest = planner->longest_runs[diagonal];
            if (stride == 1 || stride <= longest)
                TXE_TRY(relax(planner, diagonal, stride, longest > 1 ? STRIDES : 1));
        }
    }
    return TXE_OK;
}

static txe_status send_flags(txe_planner *planner) {
    txe_shape shape = {TXE_FORMAT_GREY, 4 * txe_divide_up(planner->grid.width, BLOCK),
                       txe_divide_up(planner->grid.height, BLOCK)};
    txe_image flags = txe_image_empty(planner->ctx);
    txe_status status = txe_draw(&(txe_pass){
        .shader = &txe_shader_plan_risen,
        .dst = &flags,
        .shape = shape,
        .inputs = {{"src", &planner->gpu_field}},
        .defines = {{"BLOCK", BLOCK}},
        .cost = BLOCK * BLOCK,
    });
    if (status == TXE_OK)
        status =
            txe_readback_begin(planner->readback, &flags, &(txe_view){.layout = TXE_LAYOUT_GREY});
    txe_image_reset(&flags);
    return status;
}

static txe_status receive_flags(bool *risen, txe_planner *planner) {
    txe_view flags;
    TXE_TRY(txe_readback_end(&flags, planner->readback));
    *risen = false;
    for (int y = 0; y < flags.height; y++)
        for (int x = 0; x < flags.width; x++)
            *risen |= ((const uint8_t *)flags.pixels)[y * flags.stride + x];
    return TXE_OK;
}

/* One round's flags travel while the next round runs, so the GPU never waits for the verdict. */
static txe_status settle(txe_planner *planner) {
    TXE_TRY(run_round(planner));
    for (bool risen = true; risen;) {
        TXE_TRY(send_flags(planner));
        TXE_TRY(run_round(planner));
        TXE_TRY(receive_flags(&risen, planner));
    }
    return TXE_OK;
}

static txe_status fill_in(txe_planner *planner) {
    _Static_assert((STRIDES + 1) * (STRIDES + 1) == TXE_MARK_SPACING, "the passes span the marks");
    if (planner->longest_runs[0] > STRIDES)
        TXE_TRY(relax(planner, false, STRIDES + 1, STRIDES));
    return relax(planner, false, 1, STRIDES);
}

txe_status txe_plan_compute_field(txe_planner *planner, int goal) {
    memset(planner->field, 0, planner->cell_count * sizeof *planner->field);
    planner->field[goal] = TXE_AT_GOAL;
    if (!planner->costs)
        TXE_TRY(txe_plan_mark_skeleton(planner, goal));
    TXE_TRY(txe_plan_upload(&planner->gpu_field, planner, planner->field, sizeof *planner->field));
    TXE_TRY(planner->costs ? settle(planner) : fill_in(planner));
    return txe_read_texels(planner->field + txe_plan_index(planner, 0, 0),
                           planner->stride * sizeof *planner->field, &planner->gpu_field);
}
