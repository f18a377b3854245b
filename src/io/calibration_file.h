/* Calibrations from parsed YAML. */
#ifndef TXE_CALIBRATION_FILE_H
#define TXE_CALIBRATION_FILE_H

#include <texeleye/calibration.h>

#include "io/yaml_file.h"

txe_status txe_calibration_from_yaml(txe_calibration *out, txe_yaml *yaml);

/* From one file or two. */
txe_status txe_calibration_pair_from_yaml(txe_calibration out[2], txe_yaml *files, int count);

#endif
