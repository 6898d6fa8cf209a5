/* DJGPP's copies to and from physical addresses. */
#ifndef VGA_MODEX_SYS_MOVEDATA_H
#define VGA_MODEX_SYS_MOVEDATA_H
#include <vga_modex.h>
#include <mem.h>

#define dosmemput(buffer, bytes, address) memcpy((void *)(address), buffer, bytes)
#define dosmemget(address, bytes, buffer) memcpy(buffer, (void *)(address), bytes)
#define _dosmemputb dosmemput
#define _dosmemputw(buffer, words, address) dosmemput(buffer, 2 * (words), address)
#define _dosmemputl(buffer, longs, address) dosmemput(buffer, 4 * (longs), address)
#define _dosmemgetb dosmemget
#define _dosmemgetw(address, words, buffer) dosmemget(address, 2 * (words), buffer)
#define _dosmemgetl(address, longs, buffer) dosmemget(address, 4 * (longs), buffer)
#define _movedatab movedata
#define _movedataw(from, start, to, place, words) movedata(from, start, to, place, 2 * (words))
#define _movedatal(from, start, to, place, longs) movedata(from, start, to, place, 4 * (longs))

#endif
