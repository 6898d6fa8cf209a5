/* How near, far and huge pointers wrap, compare and convert. */
#include <dos.h>
#include <stdio.h>

char row[16];
long huge table[20000];

static void show(char *label, void far *pointer) { printf("%s %04X:%04X\n", label, FP_SEG(pointer), FP_OFF(pointer)); }

int main(void)
{
    char far *byte = (char far *)0x1234FFFFL, far *alias = (char far *)0x2233000FL;
    long far *words = (long far *)0x12340004L;
    char huge *big = (char huge *)0x1234FFFFL;
    char near *small = (char near *)0xFFFF;
    char _seg *segment = (char _seg *)0xA000;
    int y = 150, back = -1;
    char local[4];

    show("step", ++byte);
    show("back", --byte);
    show("scaled", words - 2);
    show("long index", byte + 70000L);
    show("overflow", &((char far *)0xA0000000L)[y * 320]);
    show("huge step", big + 1);
    show("huge int", big + back);
    show("huge unsigned", big + (unsigned)back);
    show("huge long", big + 70000L);
    show("segment", segment + 5);
    show("from a number", (char far *)back);
    printf("near %u %d\n", (unsigned)(small + 2), sizeof small);
    printf("equal %d %d\n", byte == alias, big == (char huge *)alias);
    printf("order %d %d\n", byte < alias, big < (char huge *)alias + 1);
    printf("distance %ld %ld %ld\n", (long)(byte - alias), (long)(alias - byte), (long)(&table[19999] - table));
    row[3] = local[3] = 7;
    printf("round the segment %d %d\n", row[y - 147 + 65536L], local[y - 147 + 65536L]);
    table[16384] = 5;
    printf("beyond %ld %ld\n", table[0], table[16384]);
    return 0;
}
