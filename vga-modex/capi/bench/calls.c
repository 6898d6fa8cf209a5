/* What calls and stores cost through C, in nanoseconds of processor time, the loop included.

       modex cc vga-modex/capi/bench/calls.c --native vga-modex/capi/bench/clock.c
       echo "wait 3000000" > wait.txt && MODEX_SPEED=unlimited MODEX_SCRIPT=wait.txt ./calls */

#include <conio.h>
#include <dos.h>
#include <fastgraf.h>
#include <stdio.h>
#include <string.h>

#define TIME(name, turns, code) { \
    double start = processor_time(); \
    for (i = 0; i < turns; i++) { code; } \
    fprintf(stderr, "%-36s %9.1f\n", name, (processor_time() - start) / turns); }

double processor_time(void);

char far *vga = MK_FP(0xA000, 0);
char sprite[32 * 32];

void main(void)
{
    long i;

    memset(sprite, 3, sizeof sprite);
    fg_setmode(20);
    TIME("empty loop", 5000000, )
    TIME("fg_move", 2000000, fg_move(1, 40))
    TIME("fg_point", 2000000, fg_point(i & 255, 5))
    TIME("fg_drwimage, 32x32", 200000, fg_drwimage(sprite, 32, 32))
    TIME("fg_transfer, 16x16", 200000, fg_transfer(0, 15, 0, 15, 32, 47, 1, 0))
    TIME("outpw to the map mask", 2000000, outpw(0x3C4, 0x0102))
    TIME("inp from the status port", 2000000, inp(0x3DA))
    TIME("Mode X store through a pointer", 2000000, vga[i & 0x3FFF] = i)
    TIME("vga_poke", 2000000, vga_poke(i & 0x3FFF, i))

    fg_setmode(19);
    TIME("mode 13h store through a pointer", 5000000, vga[i & 0x7FFF] = i / 3)
    TIME("mode 13h frame: memset and wait", 500, memset(vga, i, 64000); delay(14))
    TIME("mode 13h store, then fg_point", 2000000, vga[0] = i; fg_point(1, 1))
}
