/* DJGPP's copies to and from the PC's first megabyte, by physical address. */
#ifndef VGA_MODEX_SYS_MOVEDATA_H
#define VGA_MODEX_SYS_MOVEDATA_H
#include <string.h>

#define dosmemput(buffer, bytes, address) memcpy(VGA_MODEX_PHYSICAL(address), buffer, bytes)
#define dosmemget(address, bytes, buffer) memcpy(buffer, VGA_MODEX_PHYSICAL(address), bytes)
#define _dosmemputb dosmemput
#define _dosmemputw(buffer, words, address) dosmemput(buffer, 2 * (words), address)
#define _dosmemputl(buffer, longs, address) dosmemput(buffer, 4 * (longs), address)

VGA_MODEX_BEGIN
void movedata(unsigned, unsigned, unsigned, unsigned, size_t)
    __attribute__((error("a pointer does not fit in an offset; use dosmemput or dosmemget")));
VGA_MODEX_END

#endif
