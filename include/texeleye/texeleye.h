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
#include <texeleye/dmabuf.h>
#include <texeleye/filter.h>
#include <texeleye/geometry.h>
#include <texeleye/histogram.h>
#include <texeleye/image.h>
#include <texeleye/io.h>
#include <texeleye/mask.h>
#include <texeleye/morphology.h>
#include <texeleye/pipeline.h>
#include <texeleye/smooth.h>
#include <texeleye/statistics.h>
#include <texeleye/status.h>
#include <texeleye/stereo.h>
#include <texeleye/threshold.h>
#include <texeleye/video.h>
#include <texeleye/view.h>

#endif
