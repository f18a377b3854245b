/* What every call that can fail returns. txe_message() has the words for a person. */
#ifndef TEXELEYE_STATUS_H
#define TEXELEYE_STATUS_H

/* Keeps GCC from warning when a view is made of memory that is yet to be filled. */
#if defined(__GNUC__) && __GNUC__ >= 11
#define TXE_ONLY_POINTS __attribute__((access(none, 1)))
#else
#define TXE_ONLY_POINTS
#endif

#define TXE_VERSION "0.1.0"

#ifdef __cplusplus
#define TXE_BEGIN_API                                                                              \
    extern "C" {                                                                                   \
    _Pragma("GCC visibility push(default)")
#define TXE_END_API                                                                                \
    _Pragma("GCC visibility pop")                                                                  \
    }
#else
#define TXE_BEGIN_API _Pragma("GCC visibility push(default)")
#define TXE_END_API _Pragma("GCC visibility pop")
#endif

TXE_BEGIN_API

typedef enum {
    TXE_OK,
    TXE_END,              /* A stream has no more frames. Not a failure. */
    TXE_ERR_ARGUMENT,     /* The caller passed something wrong. */
    TXE_ERR_SYNTAX,       /* Pipeline text is wrong. */
    TXE_ERR_LIMIT,        /* Too large for this GPU, or past a documented limit. */
    TXE_ERR_MEMORY,       /* Out of memory, on the host or the GPU. */
    TXE_ERR_UNSUPPORTED,  /* This GPU, device or build cannot do it rightly. */
    TXE_ERR_GPU,          /* The graphics driver failed. */
    TXE_ERR_CONTEXT_LOST, /* The GPU was reset. Destroy the context and create another. */
    TXE_ERR_SHADER,       /* A shader did not compile, or the driver will not run it. */
    TXE_ERR_IO,           /* A file or device could not be opened, read or written. */
    TXE_ERR_DATA,         /* A file or stream is corrupt, cut short or of an unknown kind. */
    TXE_ERR_PERMISSION,
    TXE_ERR_BUSY,         /* Another process or thread holds the device. */
    TXE_ERR_DISCONNECTED, /* The device or the other end of the pipe has gone. */
    TXE_ERR_TIMEOUT,
} txe_status;

/* The enumerator's name, such as "TXE_ERR_LIMIT". */
const char *txe_status_name(txe_status status);

TXE_END_API
#endif
