/* Image files. This header belongs to the second library, texeleye-io. */
#ifndef TEXELEYE_IO_H
#define TEXELEYE_IO_H

#include <texeleye/image.h>

TXE_BEGIN_API

/* Gives the context what needs this library: the stages that read files, and MJPEG decoding. */
txe_status txe_io_register(txe_context *ctx);

/* Reads a PNG, JPEG or PNM file as an 8-bit grey or colour image, as cv::imread does: alpha is
 * dropped, no gamma is applied, and a JPEG is turned upright. */
txe_status txe_image_load(txe_image *dst, const char *path);

/* Writes the format that the name ends with: .png, .jpg, .pgm, .ppm or .pnm. A 16-bit image keeps
 * its bits. On failure no file is left, and one that was there is unharmed. */
txe_status txe_image_save(const char *path, const txe_image *src);

TXE_END_API
#endif
