/* The time to the millisecond. */
#ifndef MODEX_SYS_TIMEB_H
#define MODEX_SYS_TIMEB_H
#include <modex.h>
#include <time.h>

struct timeb {
    time_t time;
    unsigned short millitm;
    short timezone, dstflag;
};

MODEX_BEGIN
void ftime(struct timeb *);
MODEX_END

#define _timeb timeb
#define _ftime ftime

#endif
