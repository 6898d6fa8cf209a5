/* DJGPP's near pointers. Video memory is at its physical address already. */
#ifndef VGA_MODEX_SYS_NEARPTR_H
#define VGA_MODEX_SYS_NEARPTR_H
#include <vga_modex.h>

#define __djgpp_base_address 0
#define __djgpp_conventional_base 0

static int __djgpp_nearptr_enable(void) { return 1; }
static void __djgpp_nearptr_disable(void) {}

#endif
