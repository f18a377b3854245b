/* Min-sum belief propagation on a checkerboard, from coarse to fine. */
#include "shaders.h"
#include "stereo/job.h"

/* Who sends in an iteration. The first to do so on a level has not received anything there. */
static txe_bp_pixels senders_of(const txe_bp_plan *plan, int level, int iteration) {
    txe_bp_inbox first = level + 1 < plan->opts.levels ? TXE_INBOX_INHERITED : TXE_INBOX_EMPTY;
    return (txe_bp_pixels){level, iteration % 2, iteration > 0 ? TXE_INBOX_OWN : first};
}

static txe_status iterate(txe_bp_job *job, txe_bp_view view, txe_bp_pixels senders) {
    const txe_bp_plan *plan = &job->plan;
    txe_image *messages = &job->images[TXE_BP_MESSAGES], *gathered = &job->images[TXE_BP_GATHERED];
    txe_image *limits = &job->images[TXE_BP_LIMITS];
    int receivers = 1 - senders.colour;
    txe_bp_pixels on_level = {.level = senders.level};
    txe_rect cell = {0, 0, 4 * plan->levels[senders.level].half_width,
                     plan->levels[senders.level].height};
    txe_rect volume = {0, 0, plan->grid_columns * cell.width, plan->grid_rows * cell.height};
    /* A fresh target saves a tile-based GPU from loading it, but is cleared whole. */
    txe_target target = senders.level == 0 ? TXE_TARGET_FRESH : TXE_TARGET_KEEP;

    txe_pass gather = {
        .shader = &txe_shader_stereo_gather,
        .dst = gathered,
        .inputs = {{"src", &job->images[TXE_BP_DATA + senders.level]}, {"messages", messages}},
        .target = target,
        .region = volume,
    };
    txe_pass least = {
        .shader = &txe_shader_stereo_least,
        .dst = limits,
        .inputs = {{"src", gathered}, {"guide", txe_bp_guide(job, view, senders.level)}},
        .uniforms = {TXE_UNIFORM("penalties", plan->opts.step_penalty, plan->opts.jump_penalty)},
        .target = target,
        .region = cell,
        .cost = (float)plan->slices,
    };
    volume.y = txe_bp_first_row(plan, senders.level, receivers);
    txe_pass send = {
        .shader = &txe_shader_stereo_send,
        .dst = messages,
        .inputs = {{"src", gathered}, {"limits", limits}},
        .uniforms = {TXE_UNIFORM("first_row", volume.y)},
        .target = target,
        .region = volume,
    };
    TXE_TRY(txe_bp_draw(job, senders, receivers, gather));
    TXE_TRY(txe_bp_draw(job, on_level, receivers, least));
    return txe_bp_draw(job, on_level, receivers, send);
}

txe_status txe_bp_propagate(txe_bp_job *job, txe_bp_view view, int level, int iterations,
                            txe_bp_visit *visit, void *user) {
    const txe_bp_plan *plan = &job->plan;
    TXE_TRY(txe_bp_build_costs(job, view));
    for (int coarse = plan->opts.levels - 1; coarse > level; coarse--)
        for (int i = 0; i < plan->levels[coarse].iterations; i++)
            TXE_TRY(iterate(job, view, senders_of(plan, coarse, i)));

    for (int i = 0; i < iterations - 1; i++)
        TXE_TRY(iterate(job, view, senders_of(plan, level, i)));
    /* The last iteration may overwrite what its senders have received. */
    txe_bp_pixels last = senders_of(plan, level, txe_max(iterations - 1, 0));
    txe_bp_pixels others = {level, 1 - last.colour, iterations > 0 ? TXE_INBOX_OWN : last.inbox};
    TXE_TRY(visit(job, last, user));
    if (iterations > 0)
        TXE_TRY(iterate(job, view, last));
    return visit(job, others, user);
}
