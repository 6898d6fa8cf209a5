/* The keyboard and the text screen. Columns and rows count from 1 within the window. */
#ifndef VGA_MODEX_CONIO_H
#define VGA_MODEX_CONIO_H
#include <vga_modex.h>
#include <vga_modex_ports.h>

#ifndef __COLORS
#define __COLORS
enum COLORS {
    BLACK, BLUE, GREEN, CYAN, RED, MAGENTA, BROWN, LIGHTGRAY,
    DARKGRAY, LIGHTBLUE, LIGHTGREEN, LIGHTCYAN, LIGHTRED, LIGHTMAGENTA, YELLOW, WHITE
};
#endif
enum { BLINK = 128 };
enum text_modes { LASTMODE = -1, BW40, C40, BW80, C80, MONO = 7, C4350 = 64 };
enum { _NOCURSOR, _SOLIDCURSOR, _NORMALCURSOR };

struct text_info {
    unsigned char winleft, wintop, winright, winbottom;
    unsigned char attribute, normattr, currmode, screenheight, screenwidth, curx, cury;
};

/* Output always goes through the BIOS, whatever this says. */
extern int directvideo;
/* 0 keeps the window from scrolling. */
extern int _wscroll;

int kbhit(void), _kbhit(void), getch(void), _getch(void), getche(void), _getche(void);
int ungetch(int), _ungetch(int), cscanf(const char *, ...), _cscanf(const char *, ...);
char *cgets(char *), *_cgets(char *), *getpass(const char *);
int putch(int), _putch(int), cputs(const char *), _cputs(const char *);
int cprintf(const char *, ...), _cprintf(const char *, ...);

void clrscr(void), clreol(void), delline(void), insline(void), gotoxy(int, int);
int wherex(void), wherey(void);
/* Rectangles are left, top, right, bottom. */
void window(int, int, int, int);
int gettext(int, int, int, int, void *), puttext(int, int, int, int, const void *);
int movetext(int, int, int, int, int, int);
void textmode(int), textattr(int), textcolor(int), textbackground(int);
void highvideo(void), lowvideo(void), normvideo(void), _setcursortype(int);
void gettextinfo(struct text_info *);

#endif
