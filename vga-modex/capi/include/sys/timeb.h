/* The time to the millisecond. */
#ifndef VGA_MODEX_SYS_TIMEB_H
#define VGA_MODEX_SYS_TIMEB_H
#include <vga_modex.h>
#include <time.h>

struct timeb {
    time_t time;
    unsigned short millitm;
    short timezone, dstflag;
};

VGA_MODEX_BEGIN
void ftime(struct timeb *);
VGA_MODEX_END

#define _timeb timeb
#define _ftime ftime

#endif
