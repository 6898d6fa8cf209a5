/* RALLY.C - Mode X by its registers, with timer and keyboard handlers.
 *
 * Keep the ball up with the left and right arrows. Esc ends the game. The
 * court is drawn once, off the screen, and copied through the latches.
 */

#include <conio.h>
#include <dos.h>
#include <stdio.h>
#include <string.h>

#define SC_INDEX   0x3C4
#define GC_INDEX   0x3CE
#define CRTC_INDEX 0x3D4
#define STATUS     0x3DA

#define ROW_BYTES  80
#define PAGE_BYTES (ROW_BYTES * 240)
#define COURT      (2 * PAGE_BYTES)

#define WALL       8
#define BALL       6
#define BAT_WIDTH  48
#define BAT_Y      224

enum { ESC = 1, LEFT = 75, RIGHT = 77 };

unsigned char far *vga = (unsigned char far *)0xA0000000L;

void (interrupt far *old_timer)();
void (interrupt far *old_keyboard)();
unsigned steps_due;
char held[128];

int ball_x = 40, ball_y = 40, dx = 1, dy = 1, bat_x = 136, returns;

/* Runs four times as fast as the BIOS expects, so passes on every fourth. */
void interrupt far timer()
{
    static int count;

    steps_due++;
    if (++count % 4 == 0)
        _chain_intr(old_timer);
    outp(0x20, 0x20);
}

void interrupt far keyboard()
{
    int code = inp(0x60);

    held[code & 0x7F] = code < 0x80;
    outp(0x20, 0x20);
}

void set_timer(unsigned divisor)
{
    _disable();
    outp(0x43, 0x36);
    outp(0x40, divisor & 0xFF);
    outp(0x40, divisor >> 8);
    _enable();
}

void bios_mode(int mode)
{
    union REGS r;

    r.x.ax = mode;
    int86(0x10, &r, &r);
}

void mode_x(void)
{
    static unsigned crtc[] = {
        0x0D06, 0x3E07, 0x4109, 0xEA10, 0xAC11,   /* 480 lines, shown twice each */
        0xDF12, 0xE715, 0x0616, 0x0014, 0xE317    /* and byte addressing */
    };
    int i;

    bios_mode(0x13);
    outpw(SC_INDEX, 0x0604);                      /* chain-4 off */
    outp(0x3C2, 0xE3);
    outp(CRTC_INDEX, 0x11);
    outp(CRTC_INDEX + 1, inp(CRTC_INDEX + 1) & 0x7F);
    for (i = 0; i < sizeof crtc / sizeof *crtc; i++)
        outpw(CRTC_INDEX, crtc[i]);
    outpw(SC_INDEX, 0x0F02);
    _fmemset(vga, 0, 0xFFFF);
}

/* A column at a time, because a column stays in one plane. */
void box(unsigned page, int left, int top, int width, int height, int color)
{
    int x, y;

    for (x = left; x < left + width; x++) {
        outpw(SC_INDEX, 0x0100 << (x & 3) | 2);
        for (y = top; y < top + height; y++)
            vga[page + y * ROW_BYTES + x / 4] = color;
    }
}

void copy_court(unsigned page)
{
    unsigned i;
    char latches;

    outpw(SC_INDEX, 0x0F02);
    outpw(GC_INDEX, 0x4105);                      /* write mode 1 */
    for (i = 0; i < PAGE_BYTES; i++) {
        latches = vga[COURT + i];
        vga[page + i] = 0;
    }
    outpw(GC_INDEX, 0x4005);
}

void draw_court(void)
{
    int i;

    box(COURT, 0, 0, 320, 240, 1);
    for (i = 15; i < 310; i += 14)
        box(COURT, i, 119, 7, 2, 9);
    for (i = 0; i < WALL; i++) {                  /* the greys are 16 to 31 */
        box(COURT, i, i, 320 - 2 * i, 1, 29 - i);
        box(COURT, i, i, 1, 240 - i, 29 - i);
        box(COURT, 319 - i, i, 1, 240 - i, 29 - i);
    }
}

void show(unsigned page)
{
    while (inp(STATUS) & 8);
    outpw(CRTC_INDEX, page & 0xFF00 | 0x0C);
    outpw(CRTC_INDEX, page << 8 | 0x0D);
    while (!(inp(STATUS) & 8));
}

void step(void)
{
    if (held[LEFT] && bat_x > WALL) bat_x -= 2;
    if (held[RIGHT] && bat_x + BAT_WIDTH < 320 - WALL) bat_x += 2;

    ball_x += dx;
    ball_y += dy;
    if (ball_x == WALL || ball_x + BALL == 320 - WALL) dx = -dx;
    if (ball_y == WALL) dy = 1;
    if (ball_y + BALL == BAT_Y && ball_x + BALL > bat_x && ball_x < bat_x + BAT_WIDTH) {
        dy = -1;
        returns++;
    }
    if (ball_y + BALL == 240) ball_y = 40;
}

main()
{
    unsigned page = 0, steps = 0;

    mode_x();
    draw_court();
    old_timer = _dos_getvect(8);
    old_keyboard = _dos_getvect(9);
    _dos_setvect(8, timer);
    _dos_setvect(9, keyboard);
    set_timer(0x4000);

    while (!held[ESC]) {
        while (steps == steps_due);
        for (; steps != steps_due; steps++)
            step();
        page = PAGE_BYTES - page;
        copy_court(page);
        box(page, bat_x, BAT_Y, BAT_WIDTH, 5, 10);
        box(page, ball_x, ball_y, BALL, BALL, 14);
        show(page);
    }

    set_timer(0);
    _dos_setvect(8, old_timer);
    _dos_setvect(9, old_keyboard);
    bios_mode(3);
    printf("Returns: %d\n", returns);
}
