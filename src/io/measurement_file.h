/* The bytes of a measurement file, which docs/sensing.md defines. */
#ifndef TXE_MEASUREMENT_FILE_H
#define TXE_MEASUREMENT_FILE_H

#include <stdio.h>

#include <texeleye/sensing.h>

#include "base/error.h"

/* Free `out` even after a failure. */
txe_status txe_measurements_read(txe_measurements *out, FILE *file, txe_error *error);

#endif
