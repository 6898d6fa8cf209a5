/* The BIOS keyboard and clock, in Borland's and Microsoft's spellings. */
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
int bioskey(int);
unsigned _bios_keybrd(unsigned);
long biostime(int, long);
unsigned _bios_timeofday(unsigned, long *);
VGA_MODEX_END

#endif
