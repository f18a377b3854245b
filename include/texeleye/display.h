/* Shows images on a screen through DRM/KMS, with no X or Wayland. */
#ifndef TEXELEYE_DISPLAY_H
#define TEXELEYE_DISPLAY_H

#include <texeleye/image.h>

TXE_BEGIN_API

typedef struct txe_display txe_display;

/* `name` is a connector such as "HDMI-A-1" or a card such as "/dev/dri/card1"; NULL or "" picks
 * the first connected screen. TXE_ERR_BUSY means that a desktop or another program holds it.
 * On failure *out is NULL. */
txe_status txe_display_open(txe_display **out, txe_context *ctx, const char *name);

/* Puts back what the screen showed before. If the process dies instead, the kernel does that. */
void txe_display_close(txe_display *display);

/* Shows a grey or colour image, as large as fits with its aspect ratio, from the screen's next
 * refresh on. Waits for the image, and until the one before it has appeared. */
txe_status txe_display_show(txe_display *display, const txe_image *image);

typedef struct {
    char card[32];
    char connector[32];
    int width, height;
    double refresh; /* Hz. */
} txe_screen;

txe_screen txe_display_query(const txe_display *display);

/* Calls `found` for each screen that is connected. */
txe_status txe_display_list(txe_context *ctx, void (*found)(void *user, const txe_screen *),
                            void *user);

TXE_END_API
#endif
