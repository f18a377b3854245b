#include <stdlib.h>
#include <string.h>

#include <texeleye/texeleye.h>

/* The stages that read a file are left out: the fuzzer must not choose paths to open. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static txe_context *ctx;
    if (!ctx && txe_context_create(&ctx, nullptr) != TXE_OK)
        abort();
    char *text = strndup((const char *)bytes, size);
    txe_pipeline *pipeline;
    if (text && !strcasestr(text, "shader") && txe_pipeline_create(&pipeline, ctx, text) == TXE_OK)
        txe_pipeline_destroy(pipeline);
    free(text);
    return 0;
}
