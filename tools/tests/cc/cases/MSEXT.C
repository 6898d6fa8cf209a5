/* Microsoft's own words and sizes. The results are from Microsoft C 7 with /AL. */
#include <dos.h>
#include <stdio.h>

struct usual { char a; long b; char c; };
#pragma pack(1)
struct packed { char a; long b; unsigned c : 3; };
#pragma pack()
struct joined { int a; union { int b; char c; }; };

__segment video = 0xB800;
char __based(video) *cell;
int __based(__segname("_CODE")) in_code[2] = { 5, 6 };

int __fastcall add(int a, int b) { return a + b; }
static int __near __pascal subtract(int a, int b) { return a - b; }

int main(void)
{
    char __far *far_cell = (char __far *)0xB8000010L, __far *other = (char __far *)0xB800F000L;
    char __based(void) *offset = (char __based(void) *)4;
    struct joined both;
    long wide = 0;
    void *any = &wide;

    both.b = 0x141;
    printf("sizes %d %d %d %c %d\n", sizeof(struct usual), sizeof(struct packed), sizeof(long double), both.c, sizeof cell);
    cell += 6;
    printf("based %lX %lX %d\n", (long)(char __far *)cell, (long)(video :> offset), in_code[1]);
    FP_OFF(far_cell) += 2;
    FP_SEG(far_cell) = 0xA000;
    printf("halves %lX %ld\n", (long)far_cell, (long)(other - far_cell));
    *((int *)any)++ = 1;
    *(int *)any = 2;
    printf("calls %d %d %lX %X\n", add(2, 3), subtract(2, 3), wide, 'ab');
    return 0;
}
