#include "io/nav_files.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    txe_error error;
    txe_lines lines = {size ? fmemopen((void *)bytes, size, "r") : nullptr, "fuzz",
                       .error = &error};
    if (!lines.file)
        return 0;
    txe_laser_log log;
    (void)txe_carmen_read(&log, &lines);
    txe_laser_log_free(&log);
    txe_text_close(&lines);
    return 0;
}
