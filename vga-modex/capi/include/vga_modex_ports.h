/* Port input and output, which both dos.h and conio.h declare. */
#ifndef VGA_MODEX_PORTS_H
#define VGA_MODEX_PORTS_H
#include <vga_modex.h>

VGA_MODEX_BEGIN
/* Every spelling has the same type, because programs #define one as another. */
int outportb(unsigned, int), outp(unsigned, int), _outp(unsigned, int);
int outport(unsigned, int), outportw(unsigned, int), outpw(unsigned, int), _outpw(unsigned, int);
int inportb(unsigned), inp(unsigned), _inp(unsigned);
int inport(unsigned), inportw(unsigned), inpw(unsigned), _inpw(unsigned);
VGA_MODEX_END

#endif
