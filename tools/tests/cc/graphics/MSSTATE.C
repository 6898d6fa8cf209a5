/* Modes, colours, coordinates, text windows, fonts and statuses. */
#include <graph.h>
#include "probe.h"

static struct xycoord at;
static struct rccoord cell;
#define SAY_POINT(call) (at = call, fprintf(out, "%s = %d %d\n", #call, at.xcoord, at.ycoord))
#define SAY_CELL(call) (cell = call, fprintf(out, "%s = %d %d\n", #call, cell.row, cell.col))
#define SAY_STATUS(call) (call, fprintf(out, "%s: %d\n", #call, _grstatus()))

static void modes(void)
{
    static int all[] = { 0, 3, 4, 6, 13, 14, 16, 17, 18, 19, 8, _MAXRESMODE, _MAXCOLORMODE, _DEFAULTMODE };
    struct videoconfig config;
    int i;
    for (i = 0; i < 14; i++) {
        SAY(_setvideomode(all[i]));
        _getvideoconfig(&config);
        SAY_FIELDS(short, config);
        SAY(_getcolor());
        SAY(_imagesize(0, 0, 9, 2));
    }
    SAY(_setvideomoderows(_TEXTC80, _MAXTEXTROWS));
    SAY(_setvideomode(_ERESCOLOR));
    SAY(_setactivepage(1));
    SAY(_setactivepage(2));
    SAY(_setvideomoderows(_VRES16COLOR, 30));
}

static void palettes(void)
{
    long levels[16];
    int i;
    colours(16);
    SAY(_remappalette(6, 0x010203L));
    SAY(_remappalette(16, _RED));
    SAY(_setbkcolor(_BLUE));
    SAY(_getbkcolor());
    for (i = 0; i < 16; i++) levels[i] = i * 0x010304L;
    SAY(_remapallpalette(levels));
    colours(16);
    _setvideomode(_MRES4COLOR);
    SAY(_selectpalette(2));
    colours(4);
}

static void coordinates(void)
{
    struct _wxycoord real;
    _setvideomode(_VRES16COLOR);
    SAY_POINT(_moveto(50, 50));
    SAY_POINT(_setvieworg(10, 20));
    SAY_POINT(_getviewcoord(0, 0));
    SAY_STATUS(_setviewport(700, 100, -5, 50));
    SAY_POINT(_getphyscoord(0, 0));
    _setviewport(100, 100, 200, 150);
    SAY_STATUS(_lineto(900, 900));
    SAY_STATUS(_lineto(950, 900));
    SAY_STATUS(_rectangle(1, 0, 0, 5, 5));
    SAY(_getpixel(-1, 1));
    SAY(_setwindow(1, -100, -100, 100, 100) != 0);
    SAY_POINT(_getviewcoord_w(13, 27));
    SAY(_setpixel_w(-100, 100));
    SAY(_getpixel(0, 0));
    _moveto_w(50, 100);
    real = _getcurrentposition_w();
    SAY(real.wx);
    SAY(real.wy);
}

static void text(void)
{
    SAY(_setvideomoderows(_TEXTC80, 25));
    _setbkcolor(1L), _settextcolor(18), _settextwindow(3, 5, 6, 14);
    _outtext("0123456789abc\nA\tB\rC");
    _outmem("\n\r", 2);
    SAY_CELL(_settextposition(9, 20));
    _outtext("x");
    SAY(_wrapon(_GWRAPOFF));
    _outtext("0123456789abc");
    _scrolltextwindow(_GSCROLLDOWN);
    SAY_CELL(_gettextposition());
    picture("text");
    SAY(_settextcursor(0x0007));
    SAY(_displaycursor(_GCURSOROFF));
    SAY(*(short far *)0x400060L);
    SAY_STATUS(_setpixel(1, 1));
}

static void fonts(void)
{
    static char *options[] = { "t'helv'h15", "t'helv'h17", "t'helv'h17b", "T'Tms Rmn' H5 B", "t'courier'h30w24b", "t'roman'h40", "h15w8", "f", "n99" };
    struct _fontinfo font;
    int i;
    _setvideomode(_VRES16COLOR);
    SAY(_setfont("n1"));
    SAY(_registerfonts("NONE.FON"));
    SAY(_registerfonts("*.FON"));
    for (i = 0; i < 9; i++) {
        SAY(_setfont(options[i]) < 0);
        _getfontinfo(&font);
        fprintf(out, "%s %s %d %d %d %d %d\n", font.filename, font.facename, font.type, font.ascent, font.pixwidth, font.pixheight, font.avgwidth);
    }
    _setgtextvector(0, 5), _moveto(20, 200), _outgtext("abc");
    SAY_POINT(_getcurrentposition());
}

int main(void)
{
    out = fopen("RESULT.OUT", "w");
    modes();
    palettes();
    coordinates();
    text();
    fonts();
    _setvideomode(_DEFAULTMODE);
    return fclose(out);
}
