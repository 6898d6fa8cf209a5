/* There is only the "C" locale. */
#ifndef VGA_MODEX_LOCALE_H
#define VGA_MODEX_LOCALE_H
#include <vga_modex.h>

enum { LC_ALL, LC_COLLATE, LC_CTYPE, LC_MONETARY, LC_NUMERIC, LC_TIME };

char *setlocale(int, const char *);

#endif
