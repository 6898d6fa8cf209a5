/* The BIOS's keyboard, clock and equipment list. */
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
enum { _PRINTER_WRITE, _PRINTER_INIT, _PRINTER_STATUS };
enum { _COM_INIT, _COM_SEND, _COM_RECEIVE, _COM_STATUS };

int bioskey(int), biosequip(void), biosmemory(void);
long biostime(int, long);
unsigned _bios_keybrd(unsigned), _bios_equiplist(void), _bios_memsize(void);
unsigned _bios_timeofday(unsigned, long *);
/* Nothing is plugged in, so these time out. */
int bioscom(int, int, int), biosprint(int, int, int);
unsigned _bios_serialcom(unsigned, unsigned, unsigned), _bios_printer(unsigned, unsigned, unsigned);

#endif
