/* Borland's streams on the text screen, which go through conio.h. */
#ifndef VGA_MODEX_CONSTREA_H
#define VGA_MODEX_CONSTREA_H
#include <conio.h>
#include <iomanip.h>

/* Each has its own window, cursor and colours, which conio has while it is the one in use. */
class conbuf : public streambuf {
public:
    conbuf() { gettextinfo(&__info); }
    ~conbuf() { if (__current() == this) __current() = 0; }

    void activate()
    {
        if (__current() == this) return;
        if (__current()) gettextinfo(&__current()->__info);
        __current() = this;
        ::window(__info.winleft, __info.wintop, __info.winright, __info.winbottom);
        ::gotoxy(__info.curx, __info.cury);
        ::textattr(__info.attribute);
    }
    int sync() { activate(); return 0; }
    int overflow(int code)
    {
        activate();
        if (code == '\n') putch('\r');
        return putch(code);
    }
    void window(int left, int top, int right, int bottom) { activate(); ::window(left, top, right, bottom); }
    void clrscr() { activate(); ::clrscr(); }
    void gotoxy(int x, int y) { activate(); ::gotoxy(x, y); }
    int wherex() { activate(); return ::wherex(); }
    int wherey() { activate(); return ::wherey(); }
    void textattr(int both) { activate(); ::textattr(both); }
    void textcolor(int colour) { activate(); ::textcolor(colour); }
    void textbackground(int colour) { activate(); ::textbackground(colour); }

private:
    static conbuf *&__current() { static conbuf *current; return current; }
    struct text_info __info;
};

class constream : public ostream {
public:
    constream() { init(&__own); }
    conbuf *rdbuf() { return &__own; }
    void window(int left, int top, int right, int bottom) { __own.window(left, top, right, bottom); }
    void clrscr() { __own.clrscr(); }
    static void textmode(int mode) { ::textmode(mode); }

private:
    conbuf __own;
};

struct __screen_setting {
    void (*set)(int, int);
    int first, second;
    __screen_setting(void (*set)(int, int), int first, int second = 0) : set(set), first(first), second(second) {}
    static void place(int x, int y) { gotoxy(x, y); }
    static void attribute(int both, int) { textattr(both); }
    static void colour(int colour, int) { textcolor(colour); }
    static void background(int colour, int) { textbackground(colour); }
    static void cursor(int shape, int) { _setcursortype(shape); }
};

/* Flushing a constream makes it the one in use. */
inline ostream &operator<<(ostream &stream, __screen_setting setting)
{
    stream.flush();
    setting.set(setting.first, setting.second);
    return stream;
}
inline __screen_setting setxy(int x, int y) { return __screen_setting(__screen_setting::place, x, y); }
inline __screen_setting setattr(int both) { return __screen_setting(__screen_setting::attribute, both); }
inline __screen_setting setclr(int colour) { return __screen_setting(__screen_setting::colour, colour); }
inline __screen_setting setbk(int colour) { return __screen_setting(__screen_setting::background, colour); }
inline __screen_setting setcrsrtype(int shape) { return __screen_setting(__screen_setting::cursor, shape); }
inline ostream &clreol(ostream &stream) { stream.flush(); clreol(); return stream; }
inline ostream &delline(ostream &stream) { stream.flush(); delline(); return stream; }
inline ostream &insline(ostream &stream) { stream.flush(); insline(); return stream; }
inline ostream &highvideo(ostream &stream) { stream.flush(); highvideo(); return stream; }
inline ostream &lowvideo(ostream &stream) { stream.flush(); lowvideo(); return stream; }
inline ostream &normvideo(ostream &stream) { stream.flush(); normvideo(); return stream; }

#endif
