#include "io/life_text.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    FILE *file = size ? fmemopen((void *)bytes, size, "r") : nullptr;
    if (!file)
        return 0;
    txe_life_pattern pattern;
    txe_error error;
    txe_life_read_text(&pattern, file, "fuzz", &error);
    txe_life_pattern_free(&pattern);
    fclose(file);
    return 0;
}
