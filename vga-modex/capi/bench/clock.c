/* The host's own clock, in nanoseconds. A DOS program's time.h gives the PC's. */
#include <time.h>

double processor_time(void)
{
    return clock() * (1e9 / CLOCKS_PER_SEC);
}
