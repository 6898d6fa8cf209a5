/* Text from a font that the probe writes, and the room that the ten standard fonts take. */
#include <graphics.h>
#include "probe.h"

#define MOVE(x, y) (x) & 0x7F | 0x80, (y) & 0x7F
#define DRAW(x, y) (x) & 0x7F | 0x80, (y) & 0x7F | 0x80

static unsigned char file[256] = "PK\b\bBGI test\x1A\x80\0TINY\x80\0\1\0\1";
static unsigned char font[] = {
    '+', 2, 0, 0, 'A', 22, 0, 0, 10, 0, 0xFD, 0, 0, 0, 0, 0,
    0, 0, 12, 0, 9, 7,
    MOVE(0, 0), DRAW(3, 10), DRAW(7, 0), DRAW(1, 4), MOVE(9, 0), 0, 0,
    MOVE(0, 7), DRAW(5, -3), DRAW(-1, -1), MOVE(7, 0), 0, 0
};

static void write_font(const char *name, int length)
{
    FILE *stream = fopen(name, "wb");
    fwrite(file, 1, length, stream);
    fclose(stream);
}

static void layouts(int number, const char *text)
{
    int i;
    cleardevice();
    for (i = 0; i < 36; i++) {
        numbers(1, 5);
        settextstyle(number, i & 1, number ? i % 10 + 1 : n[0]);
        if (number && i % 7 == 0) setusercharsize(n[0], n[1], n[2], n[3]);
        settextjustify(i / 2 % 3, i / 6 % 3);
        setcolor(i % 15 + 1);
        moveto(i * 17, pick(0, 199));
        outtext(text);
        fprintf(out, "%d,%d,%d ", textwidth(text), textheight(text), getx());
    }
    picture("text");
}

int main(void)
{
    int driver = DETECT, mode, tiny, number, size;
    out = fopen("RESULT.OUT", "w");
    memcpy(file + 128, font, sizeof font);
    write_font("TINY.CHR", sizeof file);
    SAY(tiny = installuserfont("TINY.CHR"));
    initgraph(&driver, &mode, "");
    layouts(tiny, "ABBA");
    layouts(DEFAULT_FONT, "\xDB \xDB");
    for (number = TRIPLEX_FONT; number <= BOLD_FONT; number++) {
        for (size = 1; size <= 10; size += 3) {
            settextstyle(number, HORIZ_DIR, size);
            fprintf(out, "%d,%d ", textwidth("Sphinx of black quartz, JUDGE my vow: 1994!"), textheight("H"));
        }
        SAY(graphresult());
    }
    settextstyle(installuserfont("NONE"), HORIZ_DIR, 1);
    fprintf(out, "%s\n", grapherrormsg(graphresult()));
    file[0] = 'X';
    write_font("BAD.CHR", sizeof file);
    SAY(registerfarbgifont(file));
    file[0] = 'P';
    SAY(registerfarbgifont(file));
    settextstyle(installuserfont("BAD"), HORIZ_DIR, 1);
    fprintf(out, "%s\n", grapherrormsg(graphresult()));
    closegraph();
    return fclose(out);
}
