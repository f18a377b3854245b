/* A screen driven through DRM/KMS, and the buffers that a card allocates. */
#ifndef TXE_PLATFORM_KMS_H
#define TXE_PLATFORM_KMS_H

#include <texeleye/display.h>
#include <texeleye/dmabuf.h>

#include "base/error.h"

enum {
    TXE_KMS_CARDS = 64, /* /dev/dri/card0 and on. */
    TXE_KMS_BUFFERS = 2,
};

typedef struct txe_kms txe_kms;

/* `name` is as in txe_display_open(). No side of the mode is longer than `max_side`. */
txe_status txe_kms_open(txe_kms **out, const char *name, int max_side, txe_error *error);

/* Puts back what the screen showed before. */
void txe_kms_close(txe_kms *kms);

txe_screen txe_kms_screen(const txe_kms *kms);

/* The descriptor stays the screen's. */
txe_dmabuf txe_kms_buffer(const txe_kms *kms, int index);

/* Waits until a buffer is off the screen, and names it. */
txe_status txe_kms_acquire(int *index, txe_kms *kms, txe_error *error);

/* Shows that buffer from the next refresh on. */
txe_status txe_kms_present(txe_kms *kms, txe_error *error);

void txe_kms_list(void (*found)(void *user, const txe_screen *), void *user);

/* kms_buffer.c */

/* Returns a descriptor, or -1 and errno. */
int txe_kms_open_card(char path[32], int number);

typedef struct {
    uint32_t handle, stride;
    int dmabuf;
} txe_kms_memory;

/* Linear, with four bytes a pixel. The handle lives as long as `card` is open. */
txe_status txe_kms_allocate_on(txe_kms_memory *memory, int card, int width, int height,
                               txe_error *error);

/* On the first card that can. */
txe_status txe_kms_allocate(int *dmabuf, size_t size, txe_error *error);

/* Whether the CPU can reach the dma-buf by way of this DRM node. */
bool txe_kms_can_map(const char *node, int dmabuf);

#endif
