/* texeleye: robot vision on any OpenGL ES 2.0 GPU. This header brings in all the others but
 * interop.h, which needs EGL's. */
#ifndef TEXELEYE_H
#define TEXELEYE_H

#include <texeleye/calibration.h>
#include <texeleye/camera.h>
#include <texeleye/canny.h>
#include <texeleye/catalog.h>
#include <texeleye/combine.h>
#include <texeleye/context.h>
#include <texeleye/denoise.h>
#include <texeleye/detect.h>
#include <texeleye/display.h>
#include <texeleye/distance.h>
#include <texeleye/dmabuf.h>
#include <texeleye/filter.h>
#include <texeleye/geometry.h>
#include <texeleye/grid.h>
#include <texeleye/gridmap.h>
#include <texeleye/histogram.h>
#include <texeleye/image.h>
#include <texeleye/io.h>
#include <texeleye/kernel.h>
#include <texeleye/life.h>
#include <texeleye/localize.h>
#include <texeleye/mask.h>
#include <texeleye/matrix.h>
#include <texeleye/morphology.h>
#include <texeleye/nav_io.h>
#include <texeleye/pipeline.h>
#include <texeleye/plan.h>
#include <texeleye/scan.h>
#include <texeleye/sensing.h>
#include <texeleye/slam.h>
#include <texeleye/smooth.h>
#include <texeleye/statistics.h>
#include <texeleye/status.h>
#include <texeleye/stereo.h>
#include <texeleye/threshold.h>
#include <texeleye/video.h>
#include <texeleye/view.h>

#endif
