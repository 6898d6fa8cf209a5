/* Calls IDEAL.ASM, OLD.ASM and MASM6.ASM, and is called by them. */
#include <dos.h>
#include <stdio.h>

int pascal difference(int a, int b);
long total(int far *numbers, int count);
int choose(int which), unrolled(int count), tricks(void), through(int (*function)(int));
int describe(char *text), classify(int number), invoking(long number), packed(void);
void hook(void), unhook(void);
extern volatile int ticks;
extern int table[];
extern char greeting[];

int shared = 5;
int twice(int n) { return 2 * n; }
int mix(long a, char far *b, int c) { return (int)(a >> 12) + *b + c; }

int main(void)
{
    static int numbers[] = {30000, 30000, -7};
    char text[20];
    long far *clock = MK_FP(0x40, 0x6C), start;
    int n;
    printf("%d %ld %d %d\n", difference(9, 2), total(numbers, 3), through(twice), tricks());
    for (n = 0; n < 4; n++) printf("%d %d %d, ", choose(n), unrolled(n), classify(n * 40 - 50));
    n = describe(text);
    printf("\n%d %s %s %d %x\n", n, text, greeting, invoking(0x12345L), packed());
    for (n = 0; n < 12; n++) printf("%d ", table[n]);
    hook();
    for (start = *clock; ticks < 3;) ;
    unhook();
    printf("\nchained: %d\n", *clock - start >= 2);
    return 0;
}
