#include "io/lines.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

void txe_lines_locate(const txe_lines *lines) {
    if (lines->number)
        txe_error_format(lines->error, "line %ld: %s", lines->number, lines->error->message);
    else
        txe_error_format(lines->error, "it is empty: %s", lines->error->message);
    if (lines->name)
        txe_error_format(lines->error, "%s: %s", lines->name, lines->error->message);
}

static txe_status store(txe_lines *lines, size_t index, int byte) {
    if (index >= lines->buffer.capacity)
        TXE_TRY(txe_buffer_reserve(&lines->buffer, 2 * index + 256, lines->error));
    ((char *)lines->buffer.data)[index] = (char)byte;
    return TXE_OK;
}

txe_status txe_lines_next(txe_lines *lines) {
    size_t limit = lines->limit ? lines->limit : TXE_USUAL_LINE_LIMIT, length = 0;
    int byte = getc_unlocked(lines->file);
    if (byte == '\n' && lines->after_cr)
        byte = getc_unlocked(lines->file);
    if (byte == EOF && !ferror(lines->file))
        return TXE_END;
    lines->number++;
    for (; byte != EOF && byte != '\n' && byte != '\r'; byte = getc_unlocked(lines->file)) {
        if (byte == '\0')
            return txe_lines_fail(lines, "a zero byte: the file is binary, or UTF-16 text that "
                                         "must be saved as UTF-8");
        if (length == limit) {
            (void)txe_lines_fail(lines, "it is longer than the limit of %zu bytes", limit);
            return TXE_ERR_LIMIT;
        }
        TXE_TRY(store(lines, length++, byte));
    }
    if (ferror(lines->file))
        return txe_error_errno(lines->error, "cannot read %s",
                               lines->name ? lines->name : "the file");
    TXE_TRY(store(lines, length, '\0'));
    lines->after_cr = byte == '\r';
    bool marked = lines->number == 1 && strncmp(lines->buffer.data, BYTE_ORDER_MARK, 3) == 0;
    size_t skipped = marked ? 3 : 0;
    lines->text = (char *)lines->buffer.data + skipped;
    lines->length = length - skipped;
    return TXE_OK;
}

void txe_lines_free(txe_lines *lines) {
    txe_buffer_free(&lines->buffer);
    lines->text = nullptr;
}
