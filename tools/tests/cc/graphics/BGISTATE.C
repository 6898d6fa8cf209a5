/* Modes, settings, palettes, pages, images and errors. */
#include <graphics.h>
#include "probe.h"

int main(void)
{
    static int modes[][2] = { { CGA, CGAC0 }, { CGA, CGAC3 }, { MCGA, MCGAHI }, { EGA, EGALO }, { EGA, EGAHI }, { DETECT, 0 } };
    static unsigned char image[16];
    struct palettetype palette;
    struct viewporttype view;
    struct linesettingstype style;
    struct arccoordstype ends;
    int pair[2], i;
    out = fopen("RESULT.OUT", "w");
    for (i = -18; i <= 1; i++) fprintf(out, "%s\n", grapherrormsg(i));
    for (i = 0; i < 6; i++) {
        if (i) closegraph();
        initgraph(&modes[i][0], &modes[i][1], "");
        fprintf(out, "%s %d %d %d %d %d %d %d\n", getdrivername(), getmaxx(), getmaxy(), getmaxcolor(), getmaxmode(),
            getpalettesize(), getcolor(), imagesize(0, 0, 9, 2));
        getaspectratio(pair, pair + 1);
        SAY_FIELDS(int, pair);
        getmoderange(modes[i][0], pair, pair + 1);
        SAY_FIELDS(int, pair);
        colours(i < 2 ? 4 : i == 2 ? 1 : 16);
        putpixel(1, 0, 1), putpixel(2, 0, 2), putpixel(3, 1, 13);
        memset(image, 0, sizeof image);
        getimage(0, 0, 7, 1, image);
        SAY_FIELDS(unsigned char, image);
    }
    setbkcolor(BROWN), setpalette(1, 63), setrgbpalette(2, 255, 128, 63);
    getpalette(&palette);
    SAY_FIELDS(char, palette);
    palette.size = 4, palette.colors[1] = -1, palette.colors[3] = 9;
    setallpalette(&palette);
    colours(16);
    SAY(getbkcolor());
    SAY(getdefaultpalette()->colors[BROWN]);

    SAY((setviewport(5, 5, 700, 20, 1), graphresult()));
    SAY((setfillstyle(USER_FILL, 1), graphresult()));
    SAY((setlinestyle(5, 0, 1), graphresult()));
    SAY((settextjustify(3, 0), graphresult()));
    SAY((settextstyle(30, 0, 1), graphresult()));
    SAY((setgraphmode(3), graphresult()));
    SAY((short)imagesize(0, 0, 639, 479) == -1 || sizeof(int) == 4);
    graphresult();
    setviewport(5, 6, 70, 80, 1), setlinestyle(USERBIT_LINE, 77, THICK_WIDTH), moveto(3, 4), linerel(5, 6), arc(9, 9, 200, 100, 50);
    getviewsettings(&view), getlinesettings(&style), getarccoords(&ends);
    SAY_FIELDS(int, view);
    SAY_FIELDS(int, style);
    SAY_FIELDS(int, ends);
    SAY(getx() * 100 + gety());
    graphdefaults();
    getviewsettings(&view);
    SAY_FIELDS(int, view);
    colours(2);

    setgraphmode(VGAMED);
    setactivepage(1), bar(5, 5, 20, 20);
    SAY(getpixel(6, 6));
    SAY(*(unsigned char far *)0xA0008321L);
    SAY((setactivepage(0), getpixel(6, 6)));
    SAY((setvisualpage(1), outp(0x3D4, 12), inp(0x3D5)));
    restorecrtmode();
    SAY(*(unsigned char far *)0x400049L);
    closegraph();
    SAY((closegraph(), graphresult()));
    return fclose(out);
}
