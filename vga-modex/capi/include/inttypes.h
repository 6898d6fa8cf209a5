/* C99's formats for integers of known widths. */
#ifndef VGA_MODEX_INTTYPES_H
#define VGA_MODEX_INTTYPES_H
#include <stdint.h>

#define PRId16 "d"
#define PRIu16 "u"
#define PRIx16 "x"
#define PRId32 "ld"
#define PRIu32 "lu"
#define PRIx32 "lx"

#endif
