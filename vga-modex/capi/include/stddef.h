/* The basic types. */
#ifndef VGA_MODEX_STDDEF_H
#define VGA_MODEX_STDDEF_H
#include <vga_modex.h>

#ifdef __FAR_DATA__
typedef long ptrdiff_t;
#else
typedef int ptrdiff_t;
#endif
#ifdef __TURBOC__
typedef char wchar_t;
#else
typedef unsigned short wchar_t;
#endif

#define offsetof(type, member) ((size_t)&((type *)0)->member)

#endif
