/* The table of operations, for programs that list, document or sweep them. */
#ifndef TEXELEYE_CATALOG_H
#define TEXELEYE_CATALOG_H

#include <texeleye/image.h>

TXE_BEGIN_API

typedef enum {
    TXE_OPTION_INT,    /* int */
    TXE_OPTION_FLOAT,  /* float */
    TXE_OPTION_BOOL,   /* bool */
    TXE_OPTION_CHOICE, /* An enum, set by one of its words. */
    TXE_OPTION_TEXT,   /* const char * */
    TXE_OPTION_LIST,   /* txe_list */
    TXE_OPTION_IMAGE,  /* const txe_image *, set by the name that it was saved under. */
} txe_option_type;

typedef struct {
    const float *values; /* Borrowed. */
    int count;
} txe_list;

/* A word that stands for a value. Lists of them end with a NULL name. */
typedef struct {
    const char *name;
    int value;
} txe_word;

typedef struct {
    const char *name;
    txe_option_type type;
    size_t offset; /* In the operation's options struct. */
    const char *help;
    double initial;        /* The default. It is allowed even outside the range. */
    double min, max;       /* Of a number, or of each number in a list. */
    bool odd;              /* Only odd numbers are allowed. */
    bool required;         /* It has no default. */
    const txe_word *words; /* A choice's values, or a number's special ones. */
} txe_option;

#define TXE_FORMAT_BIT(format) (1U << (format))
#define TXE_MAX_EXAMPLES 6

typedef struct {
    const char *name;
    const char *summary;
    const txe_option *options;
    int option_count;
    unsigned formats; /* TXE_FORMAT_BITs of the images that it takes. */
    /* Pipelines that need no files and take any grey image: typical settings first, the
     * largest last. Help shows them, and the benchmark and the test sweep run them. */
    const char *examples[TXE_MAX_EXAMPLES];
} txe_op_info;

/* The operations that this context's pipelines can use. NULL past the end. */
const txe_op_info *txe_op_at(const txe_context *ctx, int index);

/* If there is none of that name, the message suggests the nearest. */
txe_status txe_op_find(const txe_op_info **out, txe_context *ctx, const char *name);

/* Words for what an option takes, such as "an odd number from 1 to 255". Returns `text`. */
const char *txe_option_describe(char *text, size_t size, const txe_option *option);

TXE_END_API
#endif
