/* DJGPP's header for gettimeofday. */
#include <time.h>
