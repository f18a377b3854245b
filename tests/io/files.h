/* Small files for the tests of this folder. */
#ifndef TESTS_FILES_H
#define TESTS_FILES_H

#include "tests/support/harness.h"

/* A string literal and its size, zero bytes included. */
#define BYTES(literal) (literal), sizeof(literal) - 1

void file_write(const char *path, const void *bytes, size_t size);

/* The harness owns the bytes, which end with an extra zero. `size` may be null. */
char *file_read(const char *path, size_t *size);

#endif
