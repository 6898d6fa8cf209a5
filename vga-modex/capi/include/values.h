/* Borland's names for the limits of the types. */
#ifndef VGA_MODEX_VALUES_H
#define VGA_MODEX_VALUES_H
#include <vga_modex.h>
#include <float.h>
#include <limits.h>

#define MAXSHORT SHRT_MAX
#define MAXINT INT_MAX
#define MAXLONG LONG_MAX
#define MAXFLOAT FLT_MAX
#define MAXDOUBLE DBL_MAX

#endif
