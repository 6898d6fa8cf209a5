/* The BIOS keyboard, clock and equipment list, in Borland's and Microsoft's spellings. */
#ifndef VGA_MODEX_BIOS_H
#define VGA_MODEX_BIOS_H
#include <vga_modex.h>
#include <dos.h>

#define _KEYBRD_READ 0
#define _KEYBRD_READY 1
#define _KEYBRD_SHIFTSTATUS 2
#define _NKEYBRD_READ 0x10
#define _NKEYBRD_READY 0x11
#define _NKEYBRD_SHIFTSTATUS 0x12
#define _TIME_GETCLOCK 0
#define _TIME_SETCLOCK 1

VGA_MODEX_BEGIN
int biosequip(void), _bios_equiplist(void);
int bioskey(int);
unsigned _bios_keybrd(unsigned);
long biostime(int, long);
VGA_MODEX_END

/* A macro, so that it suits a long of either width. */
#define _bios_timeofday(command, ticks) ({ __typeof__(*(ticks)) *__count = (ticks); *__count = biostime(command, *__count); 0; })

#endif
