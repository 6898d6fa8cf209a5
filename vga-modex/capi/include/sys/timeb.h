/* The time to the hundredth of a second. */
#ifndef VGA_MODEX_SYS_TIMEB_H
#define VGA_MODEX_SYS_TIMEB_H
#include <vga_modex.h>
#include <sys/types.h>

struct timeb { time_t time; short millitm, timezone, dstflag; };
#define _timeb timeb

void ftime(struct timeb *), _ftime(struct timeb *);

#endif
