/* Calls each drawing routine with seeded arguments in each kind of mode, and prints a checksum of
   what it leaves. SAME.expected is from Borland C++ 3.1 and Fastgraph/Light 3.05 in DOSBox. */
#include <stdio.h>
#include <string.h>
#include <fastgraf.h>

#define WIDTH 64
#define HEIGHT 40

unsigned long seed, sum;
int mode, x0, x1, y0, y1, corners[6], work[400];
unsigned char bytes[256], taken[1024];

int pick(int range)
{
    seed = seed * 1103515245UL + 12345;
    return (int)(seed >> 16 & 0x7FFF) % range;
}

void add(unsigned value) { sum = sum * 31 + value; }

void add_taken(void)
{
    int i;
    for (i = 0; i < sizeof taken; i++) add(taken[i]);
}

void choose(void)
{
    int i;
    x0 = 4 + pick(20); x1 = x0 + pick(14);
    y0 = 8 + pick(12); y1 = y0 + pick(10);
    for (i = 0; i < 6; i++) corners[i] = pick(i % 2 ? HEIGHT : WIDTH);
    for (i = 0; i < 24; i++) bytes[i] = pick(4) ? pick(256) : 0;
    memset(taken, 0, sizeof taken);
    fg_setcolor(1 + pick(40));
    fg_move(x0, y1);
}

/* Makes counts of the bytes from `first` on, `step` apart. */
void shorten(int first, int step)
{
    for (; first < 24; first += step) bytes[first] %= 6;
}

void point(void) { fg_point(x1, y0); fg_pointx(x0, y1); }
void line(void) { fg_draw(corners[0], corners[1]); }
void linex(void) { fg_drawx(corners[0], corners[1]); }
void dash(void) { fg_dash(corners[0], corners[1], bytes[0] << 8 | bytes[1]); }
void rect(void) { fg_rect(x0, x1, y0, y1); }
void clprect(void) { fg_clprect(x0, x1, y0, y1); }
void box(void) { fg_boxdepth(1 + pick(2), 1 + pick(2)); fg_box(x0, x1 + 4, y0, y1 + 4); }
void boxx(void) { fg_boxdepth(1, 1); fg_boxx(x0, x1 + 4, y0, y1 + 4); }
void drect(void) { fg_drect(x0, x1 + 8, y0, y1, (char *)bytes); }
void ellipse(void) { fg_ellipse(x1 - 3, y0 - 7); }
void ellipsef(void) { fg_ellipsef(x1 - x0 + 1, y1 - y0 + 1); }
void circle(void) { fg_circle(x0); fg_circlef(x0 / 3 + 1); }
void polyline(void) { fg_polyline(corners, 3); add(fg_getxpos()); }
void polyfill(void) { fg_polyfill(corners, work, 3); }
void inside(void) { int x; for (x = 0; x < WIDTH; x++) add(fg_inside(corners, 3, x, y1)); }
void flood(void) { fg_box(x0 - 1, x1 + 1, y0 - 1, y1 + 1); fg_setcolor(0); fg_rect(x0, x1, y0, y1); fg_setcolor(1); fg_flood(20, 18); }
void drawmap(void) { fg_drawmap((char *)bytes, 2, 5); }
void getmap(void) { fg_getmap((char *)taken, 3, 5); add_taken(); }
void drwimage(void) { fg_drwimage((char *)bytes, 3, 5); }
void clpimage(void) { fg_clpimage((char *)bytes, 4, 6); }
void revimage(void) { fg_revimage((char *)bytes, 3, 5); }
void flpimage(void) { fg_flpimage((char *)bytes, 4, 6); }
void putimage(void) { fg_putimage((char *)bytes, 3, 5); }
void getimage(void) { fg_getimage((char *)taken, 3, 5); add_taken(); }
void masks(void) { shorten(0, 1); fg_drawmask((char *)bytes, 12, 9); fg_move(x1, y1); fg_revmask((char *)bytes, 11, 9); }
void clipmasks(void) { shorten(0, 1); fg_clipmask((char *)bytes, 12, 9); fg_move(x1, y1); fg_flipmask((char *)bytes, 11, 9); }
void display(void) { shorten(1, 2); fg_pattern(bytes[0], 0x0200 | bytes[2]); fg_display((char *)bytes, 12, 11); }
void displayp(void) { shorten(1, 3); shorten(2, 3); fg_displayp((char *)bytes, 14, 11); }
void blocks(void) { fg_getblock((char *)taken, x0, x1, y0, y1); add_taken(); fg_putblock((char *)taken, x0 + 24, x1 + 24, y0 - 3, y1 - 3); }
void transfer(void) { fg_transfer(x0, x1, y0, y1, 40 + pick(8), 30, 0, 0); }
void tcxfer(void) { fg_tcmask(pick(256)); fg_tcxfer(x0, x1, y0, y1, 40 + pick(8), 30, 0, 0); }
void scroll(void) { fg_scroll(x0 & ~7, x1 | 7, y0, y1 + 4, pick(2) ? 3 : -2, 1); }
void roll(void) { fg_scroll(x0, x1, y0, y1 + 4, pick(2) ? 3 : -2, 0); }
void restore(void) { fg_save(x0, x1, y0, y1); fg_rect(0, 40, y0, y0); fg_restore(x0, x1, y0, y1); }
void text(void) { fg_locate(pick(2), pick(6)); fg_text("\xDB ", 2); }
void print(void) { fg_move(x0 + 16, 17 + pick(4)); fg_justify(pick(3) - 1, pick(3) - 1); fg_print(" \xDB", 2); add(fg_getxpos()); }

#define CASE(name) {#name, name}
struct { char *name; void (*call)(void); } cases[] = {
    CASE(point), CASE(line), CASE(linex), CASE(dash), CASE(rect), CASE(clprect), CASE(box), CASE(boxx),
    CASE(drect), CASE(ellipse), CASE(ellipsef), CASE(circle), CASE(polyline), CASE(polyfill), CASE(inside),
    CASE(flood), CASE(drawmap), CASE(getmap), CASE(drwimage), CASE(clpimage), CASE(revimage), CASE(flpimage),
    CASE(putimage), CASE(getimage), CASE(masks), CASE(clipmasks), CASE(display), CASE(displayp), CASE(blocks),
    CASE(transfer), CASE(tcxfer), CASE(scroll), CASE(roll), CASE(restore), CASE(text), CASE(print)
};

/* Each has the active page after it. Page 2 is in RAM where the mode has only one. */
int modes[][2] = {{4, 0}, {4, 2}, {6, 0}, {13, 0}, {18, 0}, {19, 0}, {19, 2}, {20, 0}, {22, 2}};

int main(int argc, char **argv)
{
    FILE *out = fopen("SAME.OUT", "w");
    int m, c, i, x, y;
    for (m = 0; m < sizeof modes / sizeof *modes; m++) {
        fg_setmode(mode = modes[m][0]);
        fg_allocate(1); fg_allocate(2);
        fg_sethpage(1); fg_setpage(modes[m][1]);
        for (c = 0; c < sizeof cases / sizeof *cases; c++) {
            seed = c; sum = 0;
            fg_setclip(0, WIDTH - 1, 0, HEIGHT - 1);
            for (x = 0; x < WIDTH; x += 3) { fg_setcolor(x / 3); fg_rect(x, x + 2, 0, HEIGHT - 1); }
            for (y = 0; y < HEIGHT; y += 5) { fg_setcolor(y); fg_rect(0, WIDTH - 1, y, y); }
            for (i = 0; i < 10; i++) {
                if (i == 5) fg_setclip(11, 29, 13, 24);
                choose();
                cases[c].call();
            }
            for (y = 0; y < HEIGHT; y++)
                for (x = 0; x < WIDTH; x++) {
                    add(i = fg_getpixel(x, y));
                    if (argc > 1) fprintf(out, x < WIDTH - 1 ? "%02x" : "%02x\n", i);
                }
            fprintf(out, "%d/%d %s %08lx\n", mode, modes[m][1], cases[c].name, sum);
        }
        fg_freepage(1); fg_freepage(2);
    }
    fg_setmode(3);
    fclose(out);
    return 0;
}
