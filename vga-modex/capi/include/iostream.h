/* cout and cin as C++ had them before namespaces, on the PC's screen and keyboard. */
#ifndef VGA_MODEX_IOSTREAM_H
#define VGA_MODEX_IOSTREAM_H
#include <vga_modex.h>
#include <stdio.h>

class ostream {
    FILE **file;
    template <class T> ostream &show(const char *format, T value) {
        fprintf(*file, format, value);
        return *this;
    }

public:
    explicit ostream(FILE **stream) : file(stream) {}
    ostream &put(char value) { return show("%c", value); }
    ostream &operator<<(char value) { return put(value); }
    ostream &operator<<(unsigned char value) { return put(value); }
    ostream &operator<<(int value) { return show("%d", value); }
    ostream &operator<<(unsigned value) { return show("%u", value); }
    ostream &operator<<(long value) { return show("%ld", value); }
    ostream &operator<<(unsigned long value) { return show("%lu", value); }
    ostream &operator<<(double value) { return show("%g", value); }
    ostream &operator<<(const char *value) { return show("%s", value); }
    ostream &operator<<(const void *value) { return show("%p", value); }
    ostream &operator<<(ostream &(*manipulator)(ostream &)) { return manipulator(*this); }
};

class istream {
    bool failed;
    istream &take(const char *format, void *place) {
        failed = scanf(format, place) != 1;
        return *this;
    }

public:
    istream() : failed(false) {}
    operator void *() { return failed ? 0 : this; }
    int get() { return getchar(); }
    istream &get(char &value) { return take("%c", &value); }
    istream &getline(char *line, int room) {
        int length = 0, code;
        while (length + 1 < room && (code = get()) != '\n' && code != EOF) line[length++] = code;
        line[length] = 0;
        return *this;
    }
    istream &operator>>(char &value) { return take(" %c", &value); }
    istream &operator>>(short &value) { return take("%hd", &value); }
    istream &operator>>(int &value) { return take("%d", &value); }
    istream &operator>>(unsigned &value) { return take("%u", &value); }
    istream &operator>>(long &value) { return take("%ld", &value); }
    istream &operator>>(float &value) { return take("%f", &value); }
    istream &operator>>(double &value) { return take("%lf", &value); }
    istream &operator>>(char *value) { return take("%s", value); }
};

inline ostream &endl(ostream &stream) { return stream.put('\n'); }
inline ostream &flush(ostream &stream) { return stream; }

static ostream cout(&stdout), cerr(&stderr);
static istream cin;

#endif
