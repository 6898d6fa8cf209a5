/* DJGPP's ports, keys, speaker and text screen. Rows and columns count from 0. */
#ifndef VGA_MODEX_PC_H
#define VGA_MODEX_PC_H
#include <vga_modex.h>
#include <conio.h>

#define ScreenPrimary 0xB8000

int getkey(void), getxkey(void);
void sound(unsigned), nosound(void);
int ScreenMode(void), ScreenRows(void), ScreenCols(void);
void ScreenClear(void), ScreenSetCursor(int, int), ScreenGetCursor(int *, int *);
/* What, in which attribute, at which column and row. */
void ScreenPutChar(int, int, int, int), ScreenPutString(const char *, int, int, int);

/* To one port, from a buffer of so many bytes or words. */
static void outportsb(unsigned port, const void *values, unsigned count)
{
    const unsigned char *next = (const unsigned char *)values;
    while (count--) outportb(port, *next++);
}
static void outportsw(unsigned port, const void *values, unsigned count)
{
    const unsigned short *next = (const unsigned short *)values;
    while (count--) outportw(port, *next++);
}

#endif
