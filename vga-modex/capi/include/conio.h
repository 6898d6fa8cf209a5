/* The keyboard and the text screen. Columns and rows count from 1 within the window. */
#ifndef VGA_MODEX_CONIO_H
#define VGA_MODEX_CONIO_H
#include <vga_modex.h>
#include <vga_modex_ports.h>

/* Only Borland's conio.h named the colours, so other compilers' programs may have done so already. */
#if !defined BLACK && !defined BLUE && !defined GREEN && !defined CYAN && !defined RED \
    && !defined MAGENTA && !defined BROWN && !defined YELLOW && !defined WHITE
enum COLORS {
    BLACK, BLUE, GREEN, CYAN, RED, MAGENTA, BROWN, LIGHTGRAY,
    DARKGRAY, LIGHTBLUE, LIGHTGREEN, LIGHTCYAN, LIGHTRED, LIGHTMAGENTA, YELLOW, WHITE
};
#endif
#ifndef BLINK
enum { BLINK = 128 };
#endif
enum text_modes { LASTMODE = -1, BW40, C40, BW80, C80, C4350 = 64 };
enum { _NOCURSOR, _SOLIDCURSOR, _NORMALCURSOR };

struct text_info {
    unsigned char winleft, wintop, winright, winbottom;
    unsigned char attribute, normattr, currmode, screenheight, screenwidth, curx, cury;
};

/* Output always goes through the BIOS, whatever this says. */
__attribute__((weak)) int directvideo;

VGA_MODEX_BEGIN
extern int _wscroll; /* 0 keeps the window from scrolling */
int kbhit(void), _kbhit(void);
int getch(void), _getch(void), getche(void), _getche(void);
int ungetch(int), _ungetch(int);
char *cgets(char *), *_cgets(char *);
int putch(int), _putch(int);
int cputs(const char *), _cputs(const char *);
void clrscr(void), clreol(void), delline(void), insline(void);
void gotoxy(int, int);
int wherex(void), wherey(void);
void window(int, int, int, int); /* left, top, right, bottom */
void textmode(int), textattr(int), textcolor(int), textbackground(int);
void highvideo(void), lowvideo(void), normvideo(void);
void _setcursortype(int);
void gettextinfo(struct text_info *);
int gettext(int, int, int, int, void *), puttext(int, int, int, int, const void *);
int movetext(int, int, int, int, int, int);

/* Rust cannot define a variadic function, so this one is here. */
__attribute__((weak)) int cprintf(const char *__format, ...)
{
    char __text[4096];
    int __length;
    __builtin_va_list __arguments;
    __builtin_va_start(__arguments, __format);
    __length = __builtin_vsnprintf(__text, sizeof __text, __format, __arguments);
    __builtin_va_end(__arguments);
    _cputs(__text);
    return __length;
}
VGA_MODEX_END

#define _cprintf cprintf
#define cscanf scanf
#define _cscanf scanf

#endif
