#include "base/buffer.h"

#include <stdlib.h>

txe_status txe_buffer_reserve(txe_buffer *buffer, size_t size, txe_error *error) {
    if (buffer->data && size <= buffer->capacity)
        return TXE_OK;
    /* Growing by half keeps repeated appends linear. */
    size_t grown = buffer->capacity + buffer->capacity / 2 + 16;
    size_t capacity = size > grown ? size : grown;
    void *data = realloc(buffer->data, capacity);
    if (!data)
        return txe_error_memory(error);
    *buffer = (txe_buffer){data, capacity};
    return TXE_OK;
}

void txe_buffer_free(txe_buffer *buffer) {
    free(buffer->data);
    *buffer = (txe_buffer){};
}
