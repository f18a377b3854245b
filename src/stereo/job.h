/* One run of stereo matching, and its steps in order. */
#ifndef TXE_STEREO_JOB_H
#define TXE_STEREO_JOB_H

#include "core/draw.h"
#include "stereo/plan.h"

typedef struct {
    txe_context *ctx;
    txe_bp_plan plan;
    txe_image images[TXE_BP_IMAGE_COUNT];
} txe_bp_job;

/* Where a pixel's received messages are. */
typedef enum {
    TXE_INBOX_EMPTY,     /* Nowhere: the coarsest level has just begun. */
    TXE_INBOX_INHERITED, /* With its block on the level above: this level has just begun. */
    TXE_INBOX_OWN,
} txe_bp_inbox;

/* The pixels of one colour on one level, at a moment when their messages can be read. */
typedef struct {
    int level, colour;
    txe_bp_inbox inbox;
} txe_bp_pixels;

typedef txe_status txe_bp_visit(txe_bp_job *job, txe_bp_pixels pixels, void *user);

/* job.c. Checks the arguments and takes every texture. End the job even if this fails. */
txe_status txe_bp_begin(txe_bp_job *job, const txe_image *left, const txe_image *right,
                        const txe_stereo_opts *opts);
void txe_bp_end(txe_bp_job *job);

/* Draws a pass that includes stereo_volume.glsl or stereo_inbox.glsl, which look at `pixels`.
 * `colour` is that of the pixels that it writes for. */
txe_status txe_bp_draw(txe_bp_job *job, txe_bp_pixels pixels, int colour, txe_pass pass);

/* The row of the message texture at which a level keeps what a colour has received. */
int txe_bp_first_row(const txe_bp_plan *plan, int level, int colour);

/* options.c. Null `opts` are the defaults. */
txe_status txe_bp_check_opts(txe_stereo_opts *checked, txe_context *ctx,
                             const txe_stereo_opts *opts);

/* costs.c */
txe_status txe_bp_read_images(txe_bp_job *job, const txe_image *left, const txe_image *right);
txe_status txe_bp_build_costs(txe_bp_job *job, txe_bp_view view);
txe_image *txe_bp_guide(txe_bp_job *job, txe_bp_view view, int level);

/* propagate.c. Runs from the coarsest level until `level` has had `iterations`, and visits each
 * colour with the last messages that it receives. */
txe_status txe_bp_propagate(txe_bp_job *job, txe_bp_view view, int level, int iterations,
                            txe_bp_visit *visit, void *user);

/* refine.c. From both views' decisions to the results. `confidence` may be null. */
txe_status txe_bp_refine(txe_image *disparity, txe_image *confidence, txe_bp_job *job);

/* speckles.c */
txe_status txe_remove_speckles(txe_image *disparity, int most_pixels);

#endif
