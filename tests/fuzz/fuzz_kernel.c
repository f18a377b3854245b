#include "kernel/log.h"

/* The bytes serve as a kernel, and then as a compiler's log of it. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    txe_source source = {.dialect = size % 2};
    txe_error error;
    if (txe_tokenize(&source.tokens, "fuzz", (const char *)bytes, size, &error) == TXE_OK &&
        txe_source_prepare(&source, &error) == TXE_OK &&
        txe_source_write(&source, size % 4 == 1, &error) == TXE_OK) {
        txe_explain_log(&error, source.tokens.text, &source);
        txe_suggest_floats(&error, &source.tokens, 1);
    }
    txe_source_free(&source);
    return 0;
}
