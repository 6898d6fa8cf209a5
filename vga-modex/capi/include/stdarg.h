/* Variable arguments, which lie on the DOS stack. */
#ifndef VGA_MODEX_STDARG_H
#define VGA_MODEX_STDARG_H
#include <vga_modex.h>

typedef char *va_list;

#define __SLOTS(type) ((sizeof(type) + sizeof(int) - 1) & ~(sizeof(int) - 1))
#define va_start(list, last) ((void)((list) = (va_list)(...)))
#define va_arg(list, type) (*(type *)(((list) = (va_list)(list) + __SLOTS(type)) - __SLOTS(type)))
#define va_copy(to, from) ((void)((to) = (from)))
#define va_end(list) ((void)0)

#endif
