#include "io/stream.h"

/* A few bytes at a time, as a pipe may give them. */
static ssize_t trickle(void *file, void *bytes, size_t size) {
    return (ssize_t)fread(bytes, 1, size < 7 ? size : 7, file);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    txe_error error;
    txe_stream stream = {.read = trickle,
                         .user = fmemopen((void *)bytes, size, "r"),
                         .error = &error,
                         .is_file = size % 2};
    if (!stream.user)
        return 0;
    txe_stream_frame frame = {};
    while (txe_stream_next(&frame, &stream) == TXE_OK)
        continue;
    txe_buffer_free(&frame.bytes);
    fclose(stream.user);
    return 0;
}
