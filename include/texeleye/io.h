/* Image files. This header belongs to the second library, texeleye-io. */
#ifndef TEXELEYE_IO_H
#define TEXELEYE_IO_H

#include <texeleye/image.h>

TXE_BEGIN_API

/* Gives the context what needs this library: the stages that read files, and MJPEG decoding. */
txe_status txe_io_register(txe_context *ctx);

TXE_END_API
#endif
