/* Names such as "frame%04d.png". They come from users, so they never serve as a printf format. */
#ifndef TXE_SERIES_H
#define TXE_SERIES_H

#include <limits.h>

#include "base/error.h"

/* How many places for a number, %d or %0Nd, the name has. */
int txe_series_places(const char *name);

/* The name with the number in its place, and with "%%" as "%". Any other "%" is itself. A name
 * with no place is copied. */
txe_status txe_series_path(char path[PATH_MAX], const char *name, int64_t number, txe_error *error);

#endif
