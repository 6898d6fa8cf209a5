/* DJGPP's loads and stores by selector and physical address. */
#ifndef VGA_MODEX_SYS_FARPTR_H
#define VGA_MODEX_SYS_FARPTR_H
#include <sys/movedata.h>

#define VGA_MODEX_FAR_ACCESS(size, type) \
    static __inline void _farnspoke##size(unsigned __at, type __value) { dosmemput(&__value, sizeof __value, __at); } \
    static __inline type _farnspeek##size(unsigned __at) { type __value; dosmemget(__at, sizeof __value, &__value); return __value; }

VGA_MODEX_FAR_ACCESS(b, unsigned char)
VGA_MODEX_FAR_ACCESS(w, unsigned short)
VGA_MODEX_FAR_ACCESS(l, unsigned)

#define _farsetsel(selector) ((void)0)
#define _farpokeb(selector, address, value) _farnspokeb(address, value)
#define _farpokew(selector, address, value) _farnspokew(address, value)
#define _farpokel(selector, address, value) _farnspokel(address, value)
#define _farpeekb(selector, address) _farnspeekb(address)
#define _farpeekw(selector, address) _farnspeekw(address)
#define _farpeekl(selector, address) _farnspeekl(address)

#endif
