/* A round of passes, with strides from 64 cells down to 1, carries the front 255 cells straight and
 * as many diagonally. The field is final when single steps raise no cell. */
#include "core/transfer.h"
#include "nav/plan.h"
#include "shaders.h"

enum {
    STRIDES = 3, /* Tried in one pass. */
    LONGEST_STRIDE = 64,
    BLOCK = 16, /* Cells a side that share a flag. */
};

static txe_status relax(txe_planner *planner, bool diagonal, int stride, int strides) {
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_plan_relax,
        .dst = &planner->gpu_field,
        .inputs = {{"src", &planner->gpu_field},
                   {"runs", &planner->gpu_runs[diagonal]},
                   {planner->costs ? "costs" : NULL, &planner->gpu_costs}},
        .defines = {{"STRIDES", strides}, {"HAS_COSTS", planner->costs != NULL}},
        .uniforms = {TXE_UNIFORM("direction", 1, diagonal), TXE_UNIFORM("stride", stride),
                     TXE_UNIFORM("step_cost", diagonal ? TXE_DIAGONAL_STEP : TXE_STRAIGHT_STEP),
                     TXE_UNIFORM("keeps_flag", diagonal)},
    });
}

/* Ends with single steps, straight and then diagonal, whose rises stay flagged. */
static txe_status run_round(txe_planner *planner) {
    int side = txe_max(planner->grid.width, planner->grid.height);
    for (int stride = LONGEST_STRIDE; stride >= 1; stride /= STRIDES + 1) {
        for (int diagonal = 0; diagonal < 2; diagonal++) {
            int longest = planner->longest_runs[diagonal], times = stride == 1 || stride <= longest;
            if (stride == LONGEST_STRIDE && longest == TXE_LONGEST_RUN && !planner->costs)
                times = txe_divide_up(side - LONGEST_STRIDE, STRIDES * LONGEST_STRIDE);
            for (int i = 0; i < times; i++)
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
    for (bool risen = true; risen;) {
        TXE_TRY(send_flags(planner));
        TXE_TRY(run_round(planner));
        TXE_TRY(receive_flags(&risen, planner));
    }
    return TXE_OK;
}

txe_status txe_plan_spread(txe_planner *planner) {
    TXE_TRY(txe_mesh_write(planner->mesh, planner->seeds.data, planner->seed_count, 3));
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_plan_seed,
        .dst = &planner->gpu_field,
        .shape = {TXE_FORMAT_TEXELS, planner->grid.width, planner->grid.height},
        .target = TXE_TARGET_ZERO,
        .geometry = {&txe_shader_plan_place, planner->mesh, TXE_POINTS, 0, planner->seed_count},
    }));
    /* Each cell has a corner that it reaches over open ground by straight and diagonal steps in any
     * order, so after the corners one round is enough. */
    TXE_TRY(run_round(planner));
    if (planner->costs)
        TXE_TRY(settle(planner));
    return txe_read_texels(planner->field + txe_plan_index(planner, 0, 0),
                           planner->stride * sizeof *planner->field, &planner->gpu_field);
}
