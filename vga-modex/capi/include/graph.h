/* Microsoft's and Watcom's modes, text and simplest drawing. Rows come before columns. */
#ifndef VGA_MODEX_GRAPH_H
#define VGA_MODEX_GRAPH_H
#include <vga_modex.h>

#define _DEFAULTMODE (-1)
#define _TEXTC40 1
#define _TEXTC80 3
#define _MRES16COLOR 13
#define _HRES16COLOR 14
#define _ERESCOLOR 16
#define _VRES2COLOR 17
#define _VRES16COLOR 18
#define _MRES256COLOR 19

#define _GCLEARSCREEN 0
#define _GVIEWPORT 1
#define _GWINDOW 2
#define _GBORDER 2
#define _GFILLINTERIOR 3
#define _GCURSOROFF 0
#define _GCURSORON 1

struct rccoord {
    short row, col;
};
#define _rccoord rccoord

VGA_MODEX_BEGIN
int _setvideomode(int);
void _clearscreen(int);
void _settextwindow(int, int, int, int); /* top, left, bottom, right */
struct rccoord _settextposition(int, int), _gettextposition(void);
int _settextcolor(int), _gettextcolor(void);
long _setbkcolor(long);
int _displaycursor(int);
void _outtext(const char *), _outmem(const char *, int);
int _setcolor(int), _getcolor(void);
void _setpixel(int, int);
int _getpixel(int, int);
void _moveto(int, int), _lineto(int, int);
void _rectangle(int, int, int, int, int); /* _GBORDER or _GFILLINTERIOR, x1, y1, x2, y2 */
void _ellipse(int, int, int, int, int);   /* likewise, for its bounding rectangle */
void _remappalette(int, long);            /* 0x00BBGGRR, 0-63 each */
VGA_MODEX_END

#endif
