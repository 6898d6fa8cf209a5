/* Port input and output, which both dos.h and conio.h declare. */
#ifndef MODEX_MODEX_PORTS_H
#define MODEX_MODEX_PORTS_H
#include <modex.h>

MODEX_BEGIN
void outportb(unsigned, unsigned), outport(unsigned, unsigned), outportw(unsigned, unsigned);
int outp(unsigned, int), _outp(unsigned, int);
unsigned outpw(unsigned, unsigned), _outpw(unsigned, unsigned);
int inportb(unsigned), inp(unsigned), _inp(unsigned);
unsigned inport(unsigned), inportw(unsigned), inpw(unsigned), _inpw(unsigned);
MODEX_END

#endif
