/* The virtual devices of tests/tools/vm-run, from the outside. */
#ifndef TESTS_VM_DEVICES_H
#define TESTS_VM_DEVICES_H

#include <texeleye/camera.h>

#include "tests/support/picture.h"

#define SINGLE_PLANAR "/dev/video0"
#define MULTI_PLANAR "/dev/video1"

enum {
    PATIENCE_MS = 20000
};

/* Sets a control through a descriptor of its own, as v4l2-ctl would. */
void vivid_set(const char *path, const char *control, int value);

/* On the card node, the only one on which llvmpipe can map a dma-buf. */
txe_context *sharing_gpu(void);

/* Shares nothing. */
txe_context *copying_gpu(void);

picture screenshot(void);

/* Those that are not files, which Mesa's cache opens when it likes. */
int count_descriptors(void);

#endif
