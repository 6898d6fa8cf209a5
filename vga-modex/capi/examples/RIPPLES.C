// RIPPLES.C - mode 13h through a pointer
//
// Draws once, and then animates by turning the palette on every tick of the
// BIOS clock. The title comes from the font in ROM. Any key ends it.

#include <conio.h>
#include <dos.h>
#include <math.h>
#include <mem.h>

#define SHADES 128
#define INK    255

typedef unsigned char byte;

byte far *screen = (byte far *)MK_FP(0xA000, 0);
byte far *font = (byte far *)0xF000FA6EL;
unsigned long far *ticks = (unsigned long far *)0x0040006CL;

int x1 = 100, y1 = 80;   // where the two stones fell
int x2 = 220, y2 = 130;

void set_mode(byte mode)
{
    union REGS regs;

    regs.h.ah = 0;
    regs.h.al = mode;
    int86(0x10, &regs, &regs);
}

void set_color(int index, int red, int green, int blue)
{
    outportb(0x3C8, index);
    outportb(0x3C9, red);
    outportb(0x3C9, green);
    outportb(0x3C9, blue);
}

void turn_palette(int phase)
{
    int i, light;

    while (inportb(0x3DA) & 8);
    while (!(inportb(0x3DA) & 8));
    for (i = 0; i < SHADES; i++) {
        light = abs((i + phase) % SHADES - SHADES / 2) * 63 / (SHADES / 2);
        set_color(1 + i, light * light / 100, 8 + light * 3 / 4, 24 + light * 5 / 8);
    }
}

void draw_water(void)
{
    int x, y;

    for (y = 0; y < 200; y++)
        for (x = 0; x < 320; x++)
            screen[(y << 8) + (y << 6) + x] = 1 + SHADES / 2 +
                31.5 * (sin(hypot(x - x1, y - y1) / 5) + sin(hypot(x - x2, y - y2) / 7));
}

void draw_text(int x, int y, char *text)
{
    int row, dot;

    for (; *text; text++, x += 8)
        for (row = 0; row < 8; row++)
            for (dot = 0; dot < 8; dot++)
                if (font[*text * 8 + row] & 0x80 >> dot)
                    screen[(y + row) * 320 + x + dot] = INK;
}

void main(void)
{
    unsigned long then;
    int phase = 0;

    set_mode(0x13);
    set_color(INK, 63, 63, 63);
    turn_palette(phase);
    draw_water();
    _fmemset(screen + 184 * 320, 0, 16 * 320);
    draw_text(132, 188, "RIPPLES");

    while (!kbhit()) {
        then = *ticks;
        while (*ticks == then);
        turn_palette(phase += 4);
    }
    getch();
    set_mode(3);
}
