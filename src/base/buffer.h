/* Memory that only grows, so that a steady loop stops allocating. Start from {}. */
#ifndef TXE_BUFFER_H
#define TXE_BUFFER_H

#include "base/error.h"

TXE_BEGIN_API

typedef struct {
    void *data;
    size_t capacity;
} txe_buffer;

/* Makes room for `size` bytes and keeps the contents, also on failure. */
txe_status txe_buffer_reserve(txe_buffer *buffer, size_t size, txe_error *error);
void txe_buffer_free(txe_buffer *buffer);

TXE_END_API
#endif
