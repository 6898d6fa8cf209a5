/* Borland's names for the limits of the types. */
#ifndef VGA_MODEX_VALUES_H
#define VGA_MODEX_VALUES_H
#include <float.h>
#include <limits.h>

#define BITSPERBYTE 8
#define MAXSHORT SHRT_MAX
#define MAXINT INT_MAX
#define MAXLONG LONG_MAX
#define HIBITS 0x8000
#define HIBITI (~0u ^ INT_MAX)
#define HIBITL 0x80000000UL
#define MINFLOAT FLT_MIN
#define MAXFLOAT FLT_MAX
#define MINDOUBLE DBL_MIN
#define MAXDOUBLE DBL_MAX

#endif
