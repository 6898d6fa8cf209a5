/* DJGPP's ports, keys and speaker. */
#ifndef VGA_MODEX_PC_H
#define VGA_MODEX_PC_H
#include <vga_modex.h>
#include <vga_modex_ports.h>

VGA_MODEX_BEGIN
int kbhit(void), _getch(void);
void sound(unsigned), nosound(void);
VGA_MODEX_END

/* A character, or 0x100 plus an extended key's code. */
static __inline int getkey(void)
{
    int __key = _getch();
    return __key ? __key : 0x100 + _getch();
}

#endif
