/* Seeded shapes of each kind, in every style and through viewports. */
#include <graphics.h>
#include "probe.h"

static char image[9000];

static void style(void)
{
    int left = pick(0, 60), top = pick(0, 40), right = pick(120, 319), bottom = pick(90, 199), pattern = pick(0, 32767);
    int thickness = pick(0, 1) * 2 + 1, colour = pick(0, getmaxcolor());
    setviewport(left, top, right, bottom, pick(0, 3));
    setlinestyle(pick(0, 4), pattern, thickness);
    setfillstyle(pick(0, 11), colour);
    setcolor(pick(1, getmaxcolor()));
    setwritemode(pick(0, 1));
    numbers(-30, 190);
}

static void plain(void)
{
    setlinestyle(SOLID_LINE, 0, NORM_WIDTH);
    setwritemode(COPY_PUT);
    n[2] = pick(0, 360), n[3] = pick(0, 360), n[4] = pick(0, 90), n[5] = pick(0, 90);
}

static void flood(void)
{
    setcolor(1);
    plain();
    circle(n[0], n[1], n[4]);
    rectangle(n[6], n[7], n[8], n[9]);
    floodfill(pick(0, 50), 20, 1);
}

static void copy(void)
{
    numbers(0, 40);
    bar(n[0], n[1], n[2] * 2, n[3] * 2);
    getimage(n[4], n[5], n[4] + n[6], n[5] + n[7], image);
    putimage(n[8] * 3, n[9] * 2, image, n[10] % 5);
}

#define KIND(count, draw) cleardevice(); for (i = 0; i < count; i++) { style(); draw; } picture(#draw)

static void shapes(int count)
{
    int i;
    KIND(count, putpixel(n[0], n[1], getcolor()));
    KIND(count, line(n[0], n[1], n[2], n[3]));
    KIND(count, rectangle(n[0], n[1], n[2], n[3]));
    KIND(count, setfillstyle(SOLID_FILL, getcolor()); bar(n[0], n[1], n[2], n[3]));
    KIND(count, plain(); circle(n[0], n[1], n[4]));
}

int main(void)
{
    static int modes[][2] = { { CGA, CGAC1 }, { CGA, CGAHI }, { MCGA, MCGAHI }, { EGA, EGALO }, { VGA, VGAMED } };
    int driver = DETECT, mode, i;
    out = fopen("RESULT.OUT", "w");
    initgraph(&driver, &mode, "");
    shapes(40);
    KIND(12, bar(n[0], n[1], n[2], n[3]));
    KIND(12, bar3d(n[0], n[1], n[0] + 30, n[1] + 50, (n[2] + 30) / 9, n[3] & 1));
    KIND(12, drawpoly(5, n));
    KIND(8, fillpoly(6, n));
    KIND(30, plain(); ellipse(n[0], n[1], n[2], n[3], n[4], n[5]));
    KIND(12, plain(); setlinestyle(SOLID_LINE, 0, THICK_WIDTH); arc(n[0], n[1], n[2], n[3], n[4] + 9));
    KIND(12, plain(); fillellipse(n[0], n[1], n[4], n[5]));
    KIND(12, plain(); sector(n[0], n[1], n[2], n[3], n[4] + 9, n[5] + 9));
    KIND(12, copy());
    for (i = 0; i < 4; i++) {
        setviewport(0, 0, 200, 150, 1);
        cleardevice();
        numbers(0, 150);
        setfillstyle(i * 3 + 1, 2);
        flood();
        picture("flood");
    }
    for (i = 0; i < 5; i++) {
        closegraph();
        initgraph(&modes[i][0], &modes[i][1], "");
        fprintf(out, "%s|\n", getmodename(getgraphmode()));
        shapes(8);
    }
    closegraph();
    return fclose(out);
}
