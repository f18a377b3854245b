/* A YAML file whose top is a list of keys, with errors that name the file and the line.
 *
 *     txe_yaml yaml;
 *     txe_status status = txe_yaml_load(&yaml, path, error);
 *     ...
 *     txe_yaml_free(&yaml);    (also after a failure)
 */
#ifndef TXE_YAML_FILE_H
#define TXE_YAML_FILE_H

#include <stdio.h>
#include <yaml.h>

#include "base/error.h"

enum {
    TXE_YAML_MAX_BYTES = 8 << 20,
    TXE_YAML_MAX_DEPTH = 32,
    TXE_YAML_MAX_NAMES = 256, /* Anchors and tag directives. */
};

typedef struct {
    yaml_document_t document;
    const char *name; /* Borrowed; it starts each message. */
    txe_error *error;
} txe_yaml;

/* The value of one key. */
typedef struct {
    txe_yaml *yaml;
    const char *key;
    const yaml_node_t *node; /* Null if the key is not there; reading it then says so. */
} txe_yaml_value;

txe_status txe_yaml_load(txe_yaml *yaml, const char *path, txe_error *error);
txe_status txe_yaml_read(txe_yaml *yaml, FILE *file, const char *name, txe_error *error);
void txe_yaml_free(txe_yaml *yaml);

txe_yaml_value txe_yaml_root(txe_yaml *yaml);

/* Ignores letter case. A missing key is no failure; one that is given twice is. */
txe_status txe_yaml_find(txe_yaml_value *out, txe_yaml_value within, const char *key);

/* The text lives as long as the document. */
txe_status txe_yaml_text(const char **out, txe_yaml_value value);

/* Numbers may be NaN or infinite, so check their range in a way that NaN fails. */
txe_status txe_yaml_number(double *out, txe_yaml_value value);

/* A list of at most `most` numbers. A list of rows is read row after row. */
txe_status txe_yaml_numbers(double *out, int *count, int most, txe_yaml_value value);

/* 0, 1, true, false, yes, no, on or off. */
txe_status txe_yaml_bool(bool *out, txe_yaml_value value);

/* Fails with "<file>, line <n>: <text>", and yields TXE_ERR_DATA. */
[[gnu::format(printf, 2, 3)]]
void txe_yaml_format(txe_yaml_value value, const char *format, ...);
#define txe_yaml_fail(value, ...) (txe_yaml_format(value, __VA_ARGS__), TXE_ERR_DATA)

#endif
