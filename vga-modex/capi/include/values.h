/* Borland's names for the limits of the types. */
#ifndef MODEX_VALUES_H
#define MODEX_VALUES_H
#include <modex.h>
#include <float.h>
#include <limits.h>

#define MAXSHORT SHRT_MAX
#define MAXINT INT_MAX
#define MAXLONG LONG_MAX
#define MAXFLOAT FLT_MAX
#define MAXDOUBLE DBL_MAX

#endif
