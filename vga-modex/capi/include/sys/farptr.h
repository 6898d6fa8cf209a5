/* DJGPP's loads and stores by selector and offset. */
#ifndef VGA_MODEX_SYS_FARPTR_H
#define VGA_MODEX_SYS_FARPTR_H
#include <vga_modex.h>

/* What _farsetsel chose. */
extern unsigned short __selector;
#define _farsetsel(selector) ((void)(__selector = (selector)))
#define _fargetsel() (+__selector)

#define __FAR_ACCESS(type, selector, offset) (*(volatile unsigned type *)__MK_FP(selector, offset))
#define _farpeekb(selector, offset) __FAR_ACCESS(char, selector, offset)
#define _farpeekw(selector, offset) __FAR_ACCESS(short, selector, offset)
#define _farpeekl(selector, offset) __FAR_ACCESS(long, selector, offset)
#define _farpokeb(selector, offset, value) ((void)(_farpeekb(selector, offset) = (value)))
#define _farpokew(selector, offset, value) ((void)(_farpeekw(selector, offset) = (value)))
#define _farpokel(selector, offset, value) ((void)(_farpeekl(selector, offset) = (value)))
#define _farnspeekb(offset) _farpeekb(__selector, offset)
#define _farnspeekw(offset) _farpeekw(__selector, offset)
#define _farnspeekl(offset) _farpeekl(__selector, offset)
#define _farnspokeb(offset, value) _farpokeb(__selector, offset, value)
#define _farnspokew(offset, value) _farpokew(__selector, offset, value)
#define _farnspokel(offset, value) _farpokel(__selector, offset, value)

#endif
