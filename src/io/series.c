#include "io/series.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The length of the place that `text` starts with, or 0. "%20d" is none: it is from a URL. */
static int place_length(const char *text) {
    if (text[0] != '%')
        return 0;
    int digits = (int)strspn(text + 1, "0123456789");
    bool is_width = digits < 2 || (text[1] == '0' && digits <= 3);
    return is_width && text[digits + 1] == 'd' ? digits + 2 : 0;
}

static bool is_escape(const char *text) {
    return text[0] == '%' && text[1] == '%';
}

int txe_series_places(const char *name) {
    int places = 0;
    for (; *name; name += is_escape(name) ? 2 : 1)
        places += place_length(name) > 0;
    return places;
}

txe_status txe_series_path(char path[PATH_MAX], const char *name, int64_t number,
                           txe_error *error) {
    bool is_series = txe_series_places(name) > 0;
    int length = 0;
    for (const char *at = name; *at && length < PATH_MAX;) {
        int place = is_series ? place_length(at) : 0;
        if (place) {
            int width = isdigit((unsigned char)at[1]) ? (int)strtol(at + 1, nullptr, 10) : 1;
            length += snprintf(path + length, PATH_MAX - length, "%0*" PRId64, width, number);
            at += place;
        } else {
            path[length++] = *at;
            at += is_series && is_escape(at) ? 2 : 1;
        }
    }
    if (length >= PATH_MAX)
        return txe_error_set(error, TXE_ERR_LIMIT, "a path must be under %d bytes", PATH_MAX);
    path[length] = '\0';
    return TXE_OK;
}
