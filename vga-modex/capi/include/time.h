/* The PC's clock, which keeps local time. There is no other zone. */
#ifndef VGA_MODEX_TIME_H
#define VGA_MODEX_TIME_H
#include <vga_modex.h>
#include <sys/types.h>

typedef long clock_t;
#if defined __TURBOC__
#define CLOCKS_PER_SEC 18.2
#elif defined __WATCOMC__
#define CLOCKS_PER_SEC 100
#elif defined __DJGPP__
#define CLOCKS_PER_SEC 91
#else
#define CLOCKS_PER_SEC 1000
#endif
#define CLK_TCK CLOCKS_PER_SEC

/* DJGPP's finer clock counts the timer chip's pulses. */
#ifdef __FLAT__
typedef long long uclock_t;
#else
typedef long uclock_t;
#endif
#define UCLOCKS_PER_SEC 1193180

struct tm { int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst; };
struct timeval { time_t tv_sec; long tv_usec; };

extern long timezone;
extern int daylight;

clock_t clock(void);
uclock_t uclock(void);
unsigned long rawclock(void);
time_t time(time_t *), mktime(struct tm *);
int stime(time_t *), gettimeofday(struct timeval *, void *);
double difftime(time_t, time_t);
struct tm *localtime(const time_t *), *gmtime(const time_t *);
char *asctime(const struct tm *), *ctime(const time_t *), *_strtime(char *), *_strdate(char *);
size_t strftime(char *, size_t, const char *, const struct tm *);
void tzset(void), _tzset(void);

#endif
