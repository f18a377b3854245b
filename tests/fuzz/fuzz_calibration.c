#include "io/calibration_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    FILE *file = size ? fmemopen((void *)bytes, size, "rb") : nullptr;
    if (!file)
        return 0;
    txe_error error;
    txe_yaml yaml;
    txe_calibration pair[2];
    if (txe_yaml_read(&yaml, file, "input", &error) == TXE_OK) {
        (void)txe_calibration_from_yaml(pair, &yaml);
        (void)txe_calibration_pair_from_yaml(pair, &yaml, 1);
    }
    txe_yaml_free(&yaml);
    fclose(file);
    return 0;
}
