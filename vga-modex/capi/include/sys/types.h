/* The types of file offsets and times. */
#ifndef VGA_MODEX_SYS_TYPES_H
#define VGA_MODEX_SYS_TYPES_H
#include <vga_modex.h>

#if defined __WATCOMC__ || defined __DJGPP__
typedef unsigned long time_t;
#else
typedef long time_t;
#endif
typedef long off_t, _off_t;
typedef int ssize_t, mode_t, pid_t;
typedef short dev_t, ino_t;

#endif
