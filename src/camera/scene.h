/* The built-in scene: the view from a robot that follows a dark line, past boxes and behind an
 * orange ball. A frame depends on its number alone. */
#ifndef TXE_SCENE_H
#define TXE_SCENE_H

#include "core/image.h"

TXE_BEGIN_API

/* Draws a part of a frame of width x height, in colour. The part must fit a texture. */
txe_status txe_draw_scene(txe_image *dst, uint64_t frame, int width, int height, txe_rect part);

TXE_END_API
#endif
