#include <texeleye/calibration.h>

#include "core/stage.h"

typedef struct {
    const char *calibration;
    bool rectify;
} undistort_opts;

static txe_status start(txe_stage *stage) {
    const undistort_opts *opts = stage->opts;
    txe_calibration calibration;
    TXE_TRY(txe_calibration_load(&calibration, stage->ctx, opts->calibration));
    if (!opts->rectify)
        txe_calibration_keep_view(&calibration);
    txe_undistorter *undistorter;
    txe_status status = txe_undistorter_create(&undistorter, stage->ctx, &calibration);
    stage->state = undistorter;
    return status;
}

static txe_status run(txe_stage *stage, txe_image *frame) {
    return txe_undistort(frame, frame, stage->state);
}

static void stop(txe_stage *stage) {
    txe_undistorter_destroy(stage->state);
}

static const txe_option options[] = {
    TXE_OPTION(TEXT, undistort_opts, calibration, .help = "a ROS or OpenCV YAML file",
               .required = true),
    TXE_OPTION(BOOL, undistort_opts, rectify, .initial = true,
               .help = "use the file's R and P, as ROS does; false keeps K, as cv::undistort does"),
};

const txe_op txe_op_undistort = {
    .info = {"undistort", "Take out lens distortion", TXE_OPTIONS(options),
             .formats = TXE_TAKES_8_BIT},
    .opts_size = sizeof(undistort_opts),
    .start = start,
    .run = run,
    .stop = stop,
};
