/* Microsoft's and Watcom's graphics library. Rows come before columns, and x before y. */
#ifndef _INC_GRAPH
#define _INC_GRAPH

#define _MAXRESMODE (-3)
#define _MAXCOLORMODE (-2)
#define _DEFAULTMODE (-1)
#define _TEXTBW40 0
#define _TEXTC40 1
#define _TEXTBW80 2
#define _TEXTC80 3
#define _MRES4COLOR 4
#define _MRESNOCOLOR 5
#define _HRESBW 6
#define _TEXTMONO 7
#define _MRES16COLOR 13
#define _HRES16COLOR 14
#define _ERESNOCOLOR 15
#define _ERESCOLOR 16
#define _VRES2COLOR 17
#define _VRES16COLOR 18
#define _MRES256COLOR 19
#define _MAXTEXTROWS (-1)

/* Other cards' modes, which _setvideomode refuses. */
#define _HERCMONO 8
#define _ORESCOLOR 64
#define _ORES256COLOR 0x100
#define _VRES256COLOR 0x101
#define _SRES16COLOR 0x102
#define _SRES256COLOR 0x103
#define _XRES16COLOR 0x104
#define _XRES256COLOR 0x105
#define _ZRES16COLOR 0x106
#define _ZRES256COLOR 0x107

/* Adapters, and then monitors. */
#define _MDPA 0x01
#define _CGA 0x02
#define _EGA 0x04
#define _VGA 0x08
#define _MCGA 0x10
#define _HGC 0x20
#define _OCGA 0x42
#define _OEGA 0x44
#define _OVGA 0x48
#define _SVGA 0x88
#define _MONO 0x01
#define _COLOR 0x02
#define _ENHCOLOR 0x04
#define _ANALOGMONO 0x08
#define _ANALOGCOLOR 0x10
#define _ANALOG 0x18

#define _GROK 0
#define _GRERROR (-1)
#define _GRMODENOTSUPPORTED (-2)
#define _GRNOTINPROPERMODE (-3)
#define _GRINVALIDPARAMETER (-4)
#define _GRFONTFILENOTFOUND (-5)
#define _GRINVALIDFONTFILE (-6)
#define _GRCORRUPTEDFONTFILE (-7)
#define _GRINSUFFICIENTMEMORY (-8)
#define _GRINVALIDIMAGEBUFFER (-9)
#define _GRNOOUTPUT 1
#define _GRCLIPPED 2
#define _GRPARAMETERALTERED 3

#define _GCLEARSCREEN 0
#define _GVIEWPORT 1
#define _GWINDOW 2
#define _GBORDER 2
#define _GFILLINTERIOR 3
#define _GCURSOROFF 0
#define _GCURSORON 1
#define _GWRAPOFF 0
#define _GWRAPON 1
#define _GSCROLLUP 1
#define _GSCROLLDOWN (-1)
#define _GOR 0
#define _GAND 1
#define _GPRESET 2
#define _GPSET 3
#define _GXOR 4

/* Levels, as 00BBGGRRh. */
#define _BLACK 0x000000L
#define _BLUE 0x2A0000L
#define _GREEN 0x002A00L
#define _CYAN 0x2A2A00L
#define _RED 0x00002AL
#define _MAGENTA 0x2A002AL
#define _BROWN 0x00152AL
#define _WHITE 0x2A2A2AL
#define _GRAY 0x151515L
#define _LIGHTBLUE 0x3F1515L
#define _LIGHTGREEN 0x153F15L
#define _LIGHTCYAN 0x3F3F15L
#define _LIGHTRED 0x15153FL
#define _LIGHTMAGENTA 0x3F153FL
#define _YELLOW 0x153F3FL
#define _BRIGHTWHITE 0x3F3F3FL
#define _LIGHTYELLOW _YELLOW

#define _MODEFOFF 0L
#define _MODEFOFFTOON 1L
#define _MODEFOFFTOHI 2L
#define _MODEFONTOOFF 3L
#define _MODEFON 4L
#define _MODEFONTOHI 5L
#define _MODEFHITOOFF 6L
#define _MODEFHITOON 7L
#define _MODEFHI 8L
#define _MODE7OFF 0L
#define _MODE7ON 1L
#define _MODE7HI 2L

struct videoconfig {
    short numxpixels, numypixels, numtextcols, numtextrows, numcolors, bitsperpixel, numvideopages;
    short mode, adapter, monitor, memory;
};
struct xycoord { short xcoord, ycoord; };
struct _wxycoord { double wx, wy; };
struct rccoord { short row, col; };
struct _fontinfo {
    int type, ascent, pixwidth, pixheight, avgwidth;
    char filename[81], facename[32];
};
#define _videoconfig videoconfig
#define _xycoord xycoord
#define _rccoord rccoord

#ifdef __cplusplus
extern "C" {
#endif

short _grstatus(void);
short _setvideomode(short), _setvideomoderows(short, short), _settextrows(short);
struct videoconfig __far *_getvideoconfig(struct videoconfig __far *);
short _setactivepage(short), _getactivepage(void), _setvisualpage(short), _getvisualpage(void);
void _clearscreen(short);

short _setcolor(short), _getcolor(void), _selectpalette(short), _remapallpalette(const long __far *);
long _setbkcolor(long), _getbkcolor(void), _remappalette(short, long);

struct xycoord _setvieworg(short, short), _setlogorg(short, short), _getphyscoord(short, short);
struct xycoord _getviewcoord(short, short), _getlogcoord(short, short);
struct xycoord _getviewcoord_w(double, double), _getviewcoord_wxy(const struct _wxycoord __far *);
struct xycoord _moveto(short, short), _getcurrentposition(void);
void _setcliprgn(short, short, short, short), _setviewport(short, short, short, short);
short _setwindow(short, double, double, double, double);
void _graph_to_window(struct _wxycoord __far *, short, short);

static struct _wxycoord _getwindowcoord(short __x, short __y)
{
    struct _wxycoord __result;
    _graph_to_window(&__result, __x, __y);
    return __result;
}

static struct _wxycoord _getcurrentposition_w(void)
{
    struct xycoord __at;
    __at = _getcurrentposition();
    return _getwindowcoord(__at.xcoord, __at.ycoord);
}

static struct _wxycoord _moveto_w(double __x, double __y)
{
    struct xycoord __at;
    __at = _getviewcoord_w(__x, __y);
    __at = _moveto(__at.xcoord, __at.ycoord);
    return _getwindowcoord(__at.xcoord, __at.ycoord);
}

void _setlinestyle(unsigned short), _setfillmask(const unsigned char __far *);
unsigned short _getlinestyle(void);
unsigned char __far *_getfillmask(unsigned char __far *);
short _setwritemode(short), _getwritemode(void);

#define __WXY const struct _wxycoord __far *
short _setpixel(short, short), _setpixel_w(double, double);
short _getpixel(short, short), _getpixel_w(double, double);
short _lineto(short, short), _lineto_w(double, double);
short _floodfill(short, short, short), _floodfill_w(double, double, short);
/* Each of these but an arc begins with _GBORDER or _GFILLINTERIOR. */
short _rectangle(short, short, short, short, short), _ellipse(short, short, short, short, short);
short _rectangle_w(short, double, double, double, double), _ellipse_w(short, double, double, double, double);
short _rectangle_wxy(short, __WXY, __WXY), _ellipse_wxy(short, __WXY, __WXY);
short _arc(short, short, short, short, short, short, short, short);
short _arc_w(double, double, double, double, double, double, double, double);
short _arc_wxy(__WXY, __WXY, __WXY, __WXY);
short _pie(short, short, short, short, short, short, short, short, short);
short _pie_w(short, double, double, double, double, double, double, double, double);
short _pie_wxy(short, __WXY, __WXY, __WXY, __WXY);
short _getarcinfo(struct xycoord __far *, struct xycoord __far *, struct xycoord __far *);
#ifdef __WATCOMC__
short _polygon(short, short, const struct xycoord __far *);
short _polygon_w(short, short, const double __far *), _polygon_wxy(short, short, __WXY);
#else
short _polygon(short, const struct xycoord __far *, short);
short _polygon_w(short, const double __far *, short), _polygon_wxy(short, __WXY, short);
#endif

long _imagesize(short, short, short, short), _imagesize_w(double, double, double, double);
long _imagesize_wxy(__WXY, __WXY);
void _getimage(short, short, short, short, char __huge *);
void _getimage_w(double, double, double, double, char __huge *), _getimage_wxy(__WXY, __WXY, char __huge *);
void _putimage(short, short, const char __huge *, short), _putimage_w(double, double, const char __huge *, short);
#undef __WXY

void _settextwindow(short, short, short, short); /* top, left, bottom, right */
void _gettextwindow(short __far *, short __far *, short __far *, short __far *), _scrolltextwindow(short);
struct rccoord _settextposition(short, short), _gettextposition(void);
short _settextcolor(short), _gettextcolor(void), _wrapon(short);
short _displaycursor(short), _settextcursor(short), _gettextcursor(void);
void _outtext(const char __far *), _outmem(const char __far *, short);

short _registerfonts(const char __far *), _setfont(const char __far *);
short _getfontinfo(struct _fontinfo __far *), _getgtextextent(const char __far *);
void _unregisterfonts(void), _outgtext(const char __far *);
struct xycoord _setgtextvector(short, short), _getgtextvector(void);

#ifdef __WATCOMC__
#define _HERCULES _HGC
#define _ENHANCED _ENHCOLOR
#define _URES256COLOR _ORES256COLOR
#define _SVRES16COLOR _SRES16COLOR
#define _SVRES256COLOR _SRES256COLOR
enum { _NORMAL, _LEFT, _CENTER, _RIGHT };
enum { _TOP = 1, _CAP, _HALF, _BASE, _BOTTOM };
enum { _PATH_RIGHT, _PATH_LEFT, _PATH_UP, _PATH_DOWN };
typedef short grcolor;
struct textsettings { short basevectorx, basevectory, txpath, height, width, spacing, horizalign, vertalign; };
short _setplotaction(short), _getplotaction(void);
void _getcliprgn(short __far *, short __far *, short __far *, short __far *);
short _grtext(short, short, const char __far *), _grtext_w(double, double, const char __far *);
void _setcharsize(short, short), _setcharsize_w(double, double); /* height, width */
void _setcharspacing(short), _setcharspacing_w(double);
void _settextalign(short, short), _settextorient(short, short), _settextpath(short);
struct textsettings __far *_gettextsettings(struct textsettings __far *);
void _gettextextent(short, short, const char __far *, struct xycoord __far *, struct xycoord __far *);
#endif

#ifdef __cplusplus
}
#endif

#endif
