/* Prints a checksum of each instruction's results and defined flags. FLAGS.ASM has the instructions. */
#include <stdio.h>

struct trial { char name[32]; void (far *run)(void); unsigned mask; };
extern struct trial trials[];
extern int trial_count;
unsigned long far attempt(void (far *run)(void), unsigned long a, unsigned long b, unsigned mask, int carry);

unsigned long values[] = {0, 1, 2, 7, 9, 15, 0x7F, 0x80, 0x9A, 0xFF, 0x7FFF, 0x8000, 0xFFFF, 0x12345603,
                          0x7FFFFFFF, 0x80000000, 0xEDCBA90C, 0xFFFFFFFF};

int main(void)
{
    int n, a, b, count = sizeof values / sizeof *values;
    for (n = 0; n < trial_count; n++) {
        unsigned long sum = 0;
        for (a = 0; a < count; a++)
            for (b = 0; b < 2 * count; b++)
                sum = sum * 31 + (sum >> 27) + attempt(trials[n].run, values[a], values[b / 2], trials[n].mask, b & 1);
        printf("%.32s %08lX\n", trials[n].name, sum);
    }
    return 0;
}
