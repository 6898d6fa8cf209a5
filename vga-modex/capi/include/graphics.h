/* The Borland Graphics Interface. Every driver is built in, and so are stand-ins for the fonts. */
#ifndef __GRAPHICS_H
#define __GRAPHICS_H

enum graphics_errors {
    grOk = 0, grNoInitGraph = -1, grNotDetected = -2, grFileNotFound = -3, grInvalidDriver = -4,
    grNoLoadMem = -5, grNoScanMem = -6, grNoFloodMem = -7, grFontNotFound = -8, grNoFontMem = -9,
    grInvalidMode = -10, grError = -11, grIOerror = -12, grInvalidFont = -13,
    grInvalidFontNum = -14, grInvalidDeviceNum = -15, grInvalidVersion = -18
};
enum graphics_drivers {
    CURRENT_DRIVER = -1, DETECT, CGA, MCGA, EGA, EGA64, EGAMONO, IBM8514, HERCMONO, ATT400, VGA, PC3270
};
enum graphics_modes {
    CGAC0 = 0, CGAC1, CGAC2, CGAC3, CGAHI,
    MCGAC0 = 0, MCGAC1, MCGAC2, MCGAC3, MCGAMED, MCGAHI,
    EGALO = 0, EGAHI, EGA64LO = 0, EGA64HI, EGAMONOHI = 3,
    VGALO = 0, VGAMED, VGAHI,
    ATT400C0 = 0, ATT400C1, ATT400C2, ATT400C3, ATT400MED, ATT400HI,
    HERCMONOHI = 0, PC3270HI = 0, IBM8514LO = 0, IBM8514HI
};

#ifndef __COLORS
#define __COLORS
enum COLORS {
    BLACK, BLUE, GREEN, CYAN, RED, MAGENTA, BROWN, LIGHTGRAY,
    DARKGRAY, LIGHTBLUE, LIGHTGREEN, LIGHTCYAN, LIGHTRED, LIGHTMAGENTA, YELLOW, WHITE
};
#endif
enum CGA_COLORS {
    CGA_LIGHTGREEN = 1, CGA_LIGHTRED, CGA_YELLOW, CGA_LIGHTCYAN = 1, CGA_LIGHTMAGENTA, CGA_WHITE,
    CGA_GREEN = 1, CGA_RED, CGA_BROWN, CGA_CYAN = 1, CGA_MAGENTA, CGA_LIGHTGRAY
};
enum EGA_COLORS {
    EGA_BLACK, EGA_BLUE, EGA_GREEN, EGA_CYAN, EGA_RED, EGA_MAGENTA, EGA_BROWN = 20, EGA_LIGHTGRAY = 7,
    EGA_DARKGRAY = 56, EGA_LIGHTBLUE, EGA_LIGHTGREEN, EGA_LIGHTCYAN, EGA_LIGHTRED, EGA_LIGHTMAGENTA,
    EGA_YELLOW, EGA_WHITE
};

enum line_styles { SOLID_LINE, DOTTED_LINE, CENTER_LINE, DASHED_LINE, USERBIT_LINE };
enum line_widths { NORM_WIDTH = 1, THICK_WIDTH = 3 };
enum fill_patterns {
    EMPTY_FILL, SOLID_FILL, LINE_FILL, LTSLASH_FILL, SLASH_FILL, BKSLASH_FILL, LTBKSLASH_FILL,
    HATCH_FILL, XHATCH_FILL, INTERLEAVE_FILL, WIDE_DOT_FILL, CLOSE_DOT_FILL, USER_FILL
};
enum putimage_ops { COPY_PUT, XOR_PUT, OR_PUT, AND_PUT, NOT_PUT };
enum font_names {
    DEFAULT_FONT, TRIPLEX_FONT, SMALL_FONT, SANS_SERIF_FONT, GOTHIC_FONT, SCRIPT_FONT, SIMPLEX_FONT,
    TRIPLEX_SCR_FONT, COMPLEX_FONT, EUROPEAN_FONT, BOLD_FONT
};
enum text_just { LEFT_TEXT, CENTER_TEXT, RIGHT_TEXT, BOTTOM_TEXT = 0, TOP_TEXT = 2 };
#define HORIZ_DIR 0
#define VERT_DIR 1
#define USER_CHAR_SIZE 0
#define MAXCOLORS 15

struct palettetype { unsigned char size; signed char colors[MAXCOLORS + 1]; };
struct linesettingstype { int linestyle; unsigned upattern; int thickness; };
struct textsettingstype { int font, direction, charsize, horiz, vert; };
struct fillsettingstype { int pattern, color; };
struct pointtype { int x, y; };
struct viewporttype { int left, top, right, bottom, clip; };
struct arccoordstype { int x, y, xstart, ystart, xend, yend; };

#ifdef __cplusplus
extern "C" {
#endif

void detectgraph(int far *, int far *), initgraph(int far *, int far *, const char far *);
void closegraph(void), restorecrtmode(void), graphdefaults(void), setgraphmode(int);
int getgraphmode(void), getmaxmode(void), graphresult(void);
void getmoderange(int, int far *, int far *);
char far *getdrivername(void), far *getmodename(int), far *grapherrormsg(int);
unsigned setgraphbufsize(unsigned);
void setactivepage(int), setvisualpage(int);

int installuserdriver(const char far *, int (far *)(void)), installuserfont(const char far *);
int registerfarbgidriver(void far *), registerfarbgifont(void far *);
#define registerbgidriver(driver) registerfarbgidriver((void far *)(driver))
#define registerbgifont(font) registerfarbgifont((void far *)(font))
void CGA_driver(void), EGAVGA_driver(void), IBM8514_driver(void);
void Herc_driver(void), ATT_driver(void), PC3270_driver(void);
void triplex_font(void), small_font(void), sansserif_font(void), gothic_font(void);
#define CGA_driver_far ((void far *)CGA_driver)
#define EGAVGA_driver_far ((void far *)EGAVGA_driver)
#define IBM8514_driver_far ((void far *)IBM8514_driver)
#define Herc_driver_far ((void far *)Herc_driver)
#define ATT_driver_far ((void far *)ATT_driver)
#define PC3270_driver_far ((void far *)PC3270_driver)
#define triplex_font_far ((void far *)triplex_font)
#define small_font_far ((void far *)small_font)
#define sansserif_font_far ((void far *)sansserif_font)
#define gothic_font_far ((void far *)gothic_font)

int getmaxx(void), getmaxy(void), getx(void), gety(void);
void moveto(int, int), moverel(int, int);
void setviewport(int, int, int, int, int); /* left, top, right, bottom, clip */
void getviewsettings(struct viewporttype far *);
void setaspectratio(int, int), getaspectratio(int far *, int far *);
void cleardevice(void), clearviewport(void);

void setcolor(int), setbkcolor(int);
int getcolor(void), getbkcolor(void), getmaxcolor(void), getpalettesize(void);
void setpalette(int, int), setrgbpalette(int, int, int, int);
void setallpalette(const struct palettetype far *), getpalette(struct palettetype far *);
struct palettetype far *getdefaultpalette(void);

void setwritemode(int), setlinestyle(int, unsigned, int), getlinesettings(struct linesettingstype far *);
void setfillstyle(int, int), getfillsettings(struct fillsettingstype far *);
void setfillpattern(const char far *, int), getfillpattern(char far *);

void putpixel(int, int, int);
unsigned getpixel(int, int);
void line(int, int, int, int), lineto(int, int), linerel(int, int);
void rectangle(int, int, int, int), bar(int, int, int, int);
void bar3d(int, int, int, int, int, int); /* as bar, then the depth and whether it has a top */
void drawpoly(int, const int far *), fillpoly(int, const int far *);
void floodfill(int, int, int); /* x, y, border */
/* The centre, then any start and end in degrees, then the radius or radii. */
void circle(int, int, int), arc(int, int, int, int, int), pieslice(int, int, int, int, int);
void fillellipse(int, int, int, int), ellipse(int, int, int, int, int, int), sector(int, int, int, int, int, int);
void getarccoords(struct arccoordstype far *);

unsigned imagesize(int, int, int, int);
void getimage(int, int, int, int, void far *), putimage(int, int, const void far *, int);

void settextstyle(int, int, int); /* font, direction, size */
void settextjustify(int, int), setusercharsize(int, int, int, int);
void gettextsettings(struct textsettingstype far *);
int textwidth(const char far *), textheight(const char far *);
void outtext(const char far *), outtextxy(int, int, const char far *);

#ifdef __cplusplus
}
#endif

#endif
