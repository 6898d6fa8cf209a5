/* What the probes share: seeded numbers, a checksum of the picture, and the file of results. */
#include <conio.h>
#include <dos.h>
#include <stdio.h>
#include <string.h>

static FILE *out;
static unsigned long seed = 1;
static int n[12];

static int pick(int low, int high)
{
    seed = seed * 1103515245UL + 12345;
    return low + (int)((seed >> 16) % (high - low + 1));
}

/* Compilers differ in the order that they evaluate arguments in, so these are drawn beforehand. */
static void numbers(int low, int high)
{
    int i;
    for (i = 0; i < 12; i++) n[i] = pick(low, high);
}

static unsigned long checksum(unsigned long sum, const void *start, int length)
{
    const unsigned char *byte = (const unsigned char *)start;
    while (length--) sum = (sum << 5) + sum + *byte++;
    return sum;
}

static int graphics_register(int index)
{
    outp(0x3CE, index);
    return inp(0x3CF);
}

/* Prints the registers that govern a plain write, and a checksum of the start of video memory. */
static void picture(const char *name)
{
    static unsigned char part[1600];
    int mode = *(unsigned char far *)0x400049L, planes = mode > 7 && mode < 19 ? 4 : 1, plane, i;
    unsigned char far *memory = (unsigned char far *)(mode < 7 ? 0xB8000000L : 0xA0000000L);
    unsigned long sum = 0;
    fprintf(out, "%s:", name);
    for (i = 1; i <= 5 && planes == 4; i += 2) fprintf(out, " %02x", graphics_register(i));
    fprintf(out, " %02x", graphics_register(8));
    for (plane = 0; plane < planes; plane++) {
        if (planes == 4) outpw(0x3CE, plane << 8 | 4);
        for (i = 0; i < (mode == 19 ? 40 : mode < 4 ? 2 : 10); i++) {
            _fmemcpy(part, memory + i * sizeof part, sizeof part);
            sum = checksum(sum, part, sizeof part);
        }
    }
    fprintf(out, " %08lx\n", sum);
}

/* Prints the levels that the first colours show as. */
static void colours(int count)
{
    int i, entry;
    for (i = 0; i < count; i++) {
        inp(0x3DA);
        outp(0x3C0, i);
        entry = inp(0x3C1);
        inp(0x3DA);
        outp(0x3C0, 0x20);
        outp(0x3C7, entry);
        fprintf(out, "%02x=%02x", entry, inp(0x3C9));
        fprintf(out, "%02x", inp(0x3C9));
        fprintf(out, "%02x%c", inp(0x3C9), i == count - 1 ? '\n' : ' ');
    }
}

#define SAY(value) fprintf(out, "%s = %ld\n", #value, (long)(value))
#define SAY_FIELDS(type, value) do { \
        unsigned field; \
        fprintf(out, "%s =", #value); \
        for (field = 0; field < sizeof(value) / sizeof(type); field++) fprintf(out, " %d", (int)((type *)&(value))[field]); \
        fprintf(out, "\n"); \
    } while (0)
