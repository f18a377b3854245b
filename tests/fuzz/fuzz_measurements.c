#include "io/measurement_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    FILE *file = size ? fmemopen((void *)bytes, size, "rb") : nullptr;
    if (!file)
        return 0;
    txe_measurements measurements = {};
    txe_error error;
    (void)txe_measurements_read(&measurements, file, &error);
    txe_measurements_free(&measurements);
    fclose(file);
    return 0;
}
