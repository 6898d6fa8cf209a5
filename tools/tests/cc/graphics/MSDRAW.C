/* Seeded shapes of each kind, in every style and mode. */
#include <graph.h>
#include "probe.h"

static char image[9000];
static struct xycoord corners[5];
static int colour_count;

static void style(void)
{
    unsigned char mask[8];
    int i;
    for (i = 0; i < 8; i++) mask[i] = pick(0, 255);
    _setfillmask(pick(0, 1) ? mask : NULL);
    _setlinestyle(pick(0, 1) ? 0xFFFF : pick(0, 32767));
    _setwritemode(pick(0, 2) ? _GPSET : pick(0, 4));
    _setcolor(pick(1, colour_count - 1));
    _setvieworg(pick(0, 90), 5);
    numbers(0, 180);
    for (i = 0; i < 5; i++) corners[i].xcoord = n[2 * i], corners[i].ycoord = n[2 * i + 1];
}

static void copy(void)
{
    numbers(0, 60);
    _rectangle(_GFILLINTERIOR, n[0], n[1], n[2] * 2, n[3] * 2);
    _getimage(n[4], n[5], n[4] + n[6], n[5] + n[7], image);
    _putimage(n[8] * 2, n[9] * 2, image, n[10] % 5);
}

static void flood(void)
{
    _setlinestyle(0xFFFF), _setwritemode(_GPSET), _setcolor(1);
    _rectangle(_GBORDER, n[0] / 2, n[1] / 2, 100 + n[2] / 2, 100 + n[3] / 2);
    _setcolor(2);
    _floodfill(95, 95, 1);
}

#define KIND(count, draw) _clearscreen(_GCLEARSCREEN); for (i = 0; i < count; i++) { style(); draw; } picture(#draw)

int main(void)
{
    static int modes[][2] = {
        { _VRES16COLOR, 16 }, { _MRES256COLOR, 256 }, { _MRES16COLOR, 16 }, { _MRES4COLOR, 4 }, { _HRESBW, 2 }
    };
    int mode, i;
    out = fopen("RESULT.OUT", "w");
    for (mode = 0; mode < 5; mode++) {
        SAY(_setvideomode(modes[mode][0]));
        colour_count = modes[mode][1];
        KIND(20, _moveto(n[0], n[1]); _lineto(n[2], n[3]); _setpixel(n[4], n[5]));
        KIND(8, _rectangle(_GBORDER + (i & 1), n[0], n[1], n[2], n[3]));
        KIND(6, copy());
        if (mode > 1) continue;
        KIND(8, _polygon(_GBORDER, corners, 5));
        KIND(10, _ellipse(_GBORDER + (i & 1), n[0] / 2, n[1] / 2, n[0] / 2 + n[2] / 2 + 4, n[1] / 2 + n[2] / 2 + 4));
        KIND(2, flood());
    }
    _setvideomode(_DEFAULTMODE);
    return fclose(out);
}
