/* A failure's message. Code that needs no GPU takes one of these instead of a context. */
#ifndef TXE_ERROR_H
#define TXE_ERROR_H

#include "base/base.h"

TXE_BEGIN_API

typedef struct {
    char message[2048];
} txe_error;

/* The arguments may include the old message, to put a prefix before it. */
[[gnu::format(printf, 2, 3)]]
void txe_error_format(txe_error *error, const char *format, ...);

/* Sets the message and yields the status. A macro, so that analysers see which status. */
#define txe_error_set(error, status, ...) (txe_error_format(error, __VA_ARGS__), (status))
#define txe_error_memory(error) txe_error_set(error, TXE_ERR_MEMORY, "out of memory")

/* Fails with "<text>: <what errno says>" and the status that suits errno. */
[[gnu::format(printf, 2, 3)]]
txe_status txe_error_errno(txe_error *error, const char *format, ...);

TXE_END_API
#endif
