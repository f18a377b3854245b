#ifndef TXE_V4L2_SOURCE_H
#define TXE_V4L2_SOURCE_H

#include "camera/source.h"

extern const txe_source_type txe_v4l2_source;

#endif
