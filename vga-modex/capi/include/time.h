/* The host's time.h. clock() counts BIOS ticks, as Borland's does. */
#ifndef VGA_MODEX_TIME_H
#define VGA_MODEX_TIME_H
#include <vga_modex.h>
#include_next <time.h>

#undef CLOCKS_PER_SEC
#undef CLK_TCK
#define CLOCKS_PER_SEC 18.2
#define CLK_TCK 18.2

/* DJGPP's finer clock counts the timer chip's pulses. */
typedef long uclock_t;
#define UCLOCKS_PER_SEC 1193180

VGA_MODEX_BEGIN
uclock_t uclock(void);
char *_strtime(char *), *_strdate(char *);
VGA_MODEX_END

#endif
