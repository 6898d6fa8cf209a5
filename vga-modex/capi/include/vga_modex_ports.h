/* Port input and output, which dos.h, conio.h and pc.h all declare. */
#ifndef VGA_MODEX_PORTS_H
#define VGA_MODEX_PORTS_H

int outportb(unsigned, int), outp(unsigned, int), _outp(unsigned, int);
unsigned outport(unsigned, unsigned), outportw(unsigned, unsigned);
unsigned outpw(unsigned, unsigned), _outpw(unsigned, unsigned);
unsigned long outportl(unsigned, unsigned long), outpd(unsigned, unsigned long);
int inportb(unsigned), inp(unsigned), _inp(unsigned), inport(unsigned);
unsigned inportw(unsigned), inpw(unsigned), _inpw(unsigned);
unsigned long inportl(unsigned), inpd(unsigned);

#endif
