#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *txe_status_name(txe_status status) {
#define NAME(status) [status] = #status
    static const char *const names[] = {
        NAME(TXE_OK),
        NAME(TXE_END),
        NAME(TXE_ERR_ARGUMENT),
        NAME(TXE_ERR_SYNTAX),
        NAME(TXE_ERR_LIMIT),
        NAME(TXE_ERR_MEMORY),
        NAME(TXE_ERR_UNSUPPORTED),
        NAME(TXE_ERR_GPU),
        NAME(TXE_ERR_CONTEXT_LOST),
        NAME(TXE_ERR_SHADER),
        NAME(TXE_ERR_IO),
        NAME(TXE_ERR_DATA),
        NAME(TXE_ERR_PERMISSION),
        NAME(TXE_ERR_BUSY),
        NAME(TXE_ERR_DISCONNECTED),
        NAME(TXE_ERR_TIMEOUT),
    };
#undef NAME
    return (unsigned)status < TXE_COUNT(names) ? names[status] : "unknown status";
}

void txe_error_format(txe_error *error, const char *format, ...) {
    txe_error fresh;
    va_list args;
    va_start(args, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, args);
    va_end(args);
    *error = fresh;
}

static txe_status status_of_errno(int number) {
    switch (number) {
    case EACCES:
    case EPERM:
        return TXE_ERR_PERMISSION;
    case EBUSY:
        return TXE_ERR_BUSY;
    case ENODEV:
    case EPIPE:
        return TXE_ERR_DISCONNECTED;
    case ENOMEM:
        return TXE_ERR_MEMORY;
    case ETIMEDOUT:
        return TXE_ERR_TIMEOUT;
    default:
        return TXE_ERR_IO;
    }
}

txe_status txe_error_errno(txe_error *error, const char *format, ...) {
    int number = errno;
    txe_error what;
    va_list args;
    va_start(args, format);
    vsnprintf(what.message, sizeof what.message, format, args);
    va_end(args);
    return txe_error_set(error, status_of_errno(number), "%s: %s", what.message, strerror(number));
}
