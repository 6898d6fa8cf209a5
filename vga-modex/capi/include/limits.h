/* The ranges of the integers. */
#ifndef VGA_MODEX_LIMITS_H
#define VGA_MODEX_LIMITS_H

#define CHAR_BIT 8
#define MB_LEN_MAX 1
#define SCHAR_MIN (-128)
#define SCHAR_MAX 127
#define UCHAR_MAX 255
#ifdef __CHAR_UNSIGNED__
#define CHAR_MIN 0
#define CHAR_MAX UCHAR_MAX
#else
#define CHAR_MIN SCHAR_MIN
#define CHAR_MAX SCHAR_MAX
#endif
#define SHRT_MIN (-32767 - 1)
#define SHRT_MAX 32767
#define USHRT_MAX 0xFFFF
#ifdef __FLAT__
#define INT_MAX 2147483647
#define UINT_MAX 0xFFFFFFFF
#else
#define INT_MAX 32767
#define UINT_MAX 0xFFFF
#endif
#define INT_MIN (-INT_MAX - 1)
#define LONG_MIN (-2147483647L - 1)
#define LONG_MAX 2147483647L
#define ULONG_MAX 0xFFFFFFFFUL
#define PATH_MAX 143

#endif
