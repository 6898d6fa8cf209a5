/* C99's integers of known widths. */
#ifndef VGA_MODEX_STDINT_H
#define VGA_MODEX_STDINT_H
#include <vga_modex.h>

typedef signed char int8_t, int_least8_t, int_fast8_t;
typedef unsigned char uint8_t, uint_least8_t, uint_fast8_t;
typedef long long int64_t, intmax_t;
typedef unsigned long long uint64_t, uintmax_t;
typedef int int_fast16_t;
typedef unsigned uint_fast16_t;
#ifdef __FLAT__
typedef short int16_t, int_least16_t;
typedef unsigned short uint16_t, uint_least16_t;
typedef int int32_t, int_least32_t, int_fast32_t;
typedef unsigned uint32_t, uint_least32_t, uint_fast32_t;
#else
typedef int int16_t, int_least16_t;
typedef unsigned uint16_t, uint_least16_t;
typedef long int32_t, int_least32_t, int_fast32_t;
typedef unsigned long uint32_t, uint_least32_t, uint_fast32_t;
#endif
#ifdef __FAR_DATA__
typedef long intptr_t;
typedef unsigned long uintptr_t;
#else
typedef int intptr_t;
typedef unsigned uintptr_t;
#endif

#define INT8_MIN (-128)
#define INT8_MAX 127
#define UINT8_MAX 255
#define INT16_MIN (-32767 - 1)
#define INT16_MAX 32767
#define UINT16_MAX 65535u
#define INT32_MIN (-2147483647 - 1)
#define INT32_MAX 2147483647
#define UINT32_MAX 4294967295u
#define SIZE_MAX (~0u)
#define INT32_C(value) value##L
#define UINT32_C(value) value##UL

#endif
