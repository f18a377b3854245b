#include "io/picture.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    txe_error error;
    txe_picture picture = {};
    txe_picture_decode(&picture, bytes, size, size % 8, &error);
    txe_picture_free(&picture);
    return 0;
}
