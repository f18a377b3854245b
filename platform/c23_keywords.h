/* For ARM boards only, whose own and cross compilers are as old as GCC 12. That has C23's syntax,
 * but not its keywords. The Makefile puts this before every file. */
#if __GNUC__ < 13
#include <stdbool.h>

#define alignas _Alignas
#define constexpr static const /* So an array's size or a case label needs an enum. */
#define nullptr ((void *)0)
#define static_assert _Static_assert
#define typeof __typeof__
#endif
