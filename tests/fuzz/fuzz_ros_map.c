#include "io/nav_files.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    FILE *file = size ? fmemopen((void *)bytes, size, "rb") : nullptr;
    if (!file)
        return 0;
    txe_ros_header header;
    txe_error error;
    (void)txe_ros_header_read(&header, file, "maps/fuzz.yaml", &error);
    fclose(file);
    return 0;
}
