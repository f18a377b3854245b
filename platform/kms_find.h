/* Finds a screen among the cards, whose numbers change from boot to boot. */
#ifndef TXE_PLATFORM_KMS_FIND_H
#define TXE_PLATFORM_KMS_FIND_H

#include <xf86drmMode.h>

#include "platform/kms.h"

typedef struct {
    int card; /* The finder's to close. */
    uint32_t connector, crtc;
    drmModeModeInfo mode;
    txe_screen screen;
} txe_kms_output;

txe_status txe_kms_find(txe_kms_output *output, const char *name, int max_side, txe_error *error);

#endif
