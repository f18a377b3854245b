/* Numbers and names in text. */
#ifndef TXE_TEXT_H
#define TXE_TEXT_H

#include "base/base.h"

TXE_BEGIN_API

/* Reads all of `text` as a number with a decimal point, whatever the program's locale.
 * "nan" and "inf" are numbers, so check the range in a way that NaN fails. */
bool txe_parse_number(double *out, const char *text);

/* Appends to the string in `text`, and cuts what does not fit in `size`. */
[[gnu::format(printf, 3, 4)]]
void txe_append(char *text, size_t size, const char *format, ...);

/* Whether a list that is separated by spaces holds the word. A null list does not. */
bool txe_has_word(const char *list, const char *word);

/* Finds what a misspelt word may have meant: offer it each right one in turn. */
typedef struct {
    const char *wrong;
    const char *best; /* Null while nothing is near. */
    int distance;
} txe_suggestion;

void txe_suggest(txe_suggestion *suggestion, const char *candidate);

TXE_END_API
#endif
