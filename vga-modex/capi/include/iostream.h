/* Streams as Borland C++ 3.1 had them. cout and cin are stdout and stdin. */
#ifndef VGA_MODEX_IOSTREAM_H
#define VGA_MODEX_IOSTREAM_H
#ifndef __cplusplus
#error streams are C++: give the file the extension .CPP
#endif
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int filedesc;
typedef long streampos;
typedef long streamoff;
class streambuf;
class ostream;

class ios {
public:
    enum io_state { goodbit = 0, eofbit = 1, failbit = 2, badbit = 4 };
    enum open_mode { in = 1, out = 2, ate = 4, app = 8, trunc = 16, nocreate = 32, noreplace = 64, binary = 128 };
    enum seek_dir { beg, cur, end };
    enum {
        skipws = 1, left = 2, right = 4, internal = 8, dec = 0x10, oct = 0x20, hex = 0x40, showbase = 0x80,
        showpoint = 0x100, uppercase = 0x200, showpos = 0x400, scientific = 0x800, fixed = 0x1000,
        unitbuf = 0x2000, stdio = 0x4000,
        adjustfield = left | right | internal, basefield = dec | oct | hex, floatfield = scientific | fixed
    };

    ios(streambuf *buffer = 0) { init(buffer); }
    streambuf *rdbuf() { return __buffer; }
    static void sync_with_stdio() {}

    int rdstate() { return __state; }
    void clear(int state = goodbit) { __state = state; }
    void setstate(int bits) { __state |= bits; }
    int good() { return __state == goodbit; }
    int eof() { return __state & eofbit; }
    int fail() { return __state & (failbit | badbit); }
    int bad() { return __state & badbit; }
    int operator!() { return fail(); }
    operator void *() { return fail() ? 0 : this; }

    long flags() { return __flags; }
    long flags(long all) { long old = __flags; __flags = all; return old; }
    long setf(long bits) { return flags(__flags | bits); }
    long setf(long bits, long field) { return flags(__flags & ~field | bits & field); }
    long unsetf(long bits) { return flags(__flags & ~bits); }
    int width() { return __width; }
    int width(int columns) { int old = __width; __width = columns; return old; }
    int precision() { return __precision; }
    int precision(int places) { int old = __precision; __precision = places; return old; }
    char fill() { return __fill; }
    char fill(char with) { char old = __fill; __fill = with; return old; }
    ostream *tie() { return __tie; }
    ostream *tie(ostream *to) { ostream *old = __tie; __tie = to; return old; }

protected:
    void init(streambuf *buffer)
    {
        __buffer = buffer;
        __tie = 0;
        __flags = skipws;
        __state = buffer ? goodbit : badbit;
        __width = __precision = 0;
        __fill = ' ';
    }
    /* 0 if no flag chooses one. */
    int __radix() { return __flags & hex ? 16 : __flags & oct ? 8 : __flags & dec ? 10 : 0; }

    streambuf *__buffer;
    ostream *__tie;
    long __flags;
    int __state, __width, __precision;
    char __fill;
};

/* Where characters come from and go to. It has no buffer: each goes through a virtual function. */
class streambuf {
public:
    virtual int overflow(int = EOF) { return EOF; }
    virtual int sbumpc() { return EOF; }
    virtual int sputbackc(char) { return EOF; }
    virtual int sync() { return 0; }
    virtual streampos seekoff(streamoff, ios::seek_dir, int = ios::in | ios::out) { return EOF; }
    virtual unsigned sputn(const char *bytes, unsigned count)
    {
        unsigned done = 0;
        while (done < count && sputc(bytes[done]) != EOF) done++;
        return done;
    }
    virtual unsigned sgetn(char *bytes, unsigned count)
    {
        unsigned done = 0;
        for (int code; done < count && (code = sbumpc()) != EOF;) bytes[done++] = code;
        return done;
    }
    int sputc(int code) { return overflow((unsigned char)code); }
    int sgetc() { int code = sbumpc(); if (code != EOF) sputbackc(code); return code; }
    int snextc() { sbumpc(); return sgetc(); }
    void stossc() { sbumpc(); }
    streampos seekpos(streampos to, int sides = ios::in | ios::out) { return seekoff(to, ios::beg, sides); }
};

class stdiobuf : public streambuf {
public:
    stdiobuf(FILE *file = 0) : __file(file) {}
    FILE *stdiofile() { return __file; }
    int overflow(int code) { return __file ? fputc(code, __file) : EOF; }
    int sbumpc() { return __file ? fgetc(__file) : EOF; }
    int sputbackc(char code) { return __file ? ungetc((unsigned char)code, __file) : EOF; }
    int sync() { return __file ? fflush(__file) : EOF; }
    unsigned sputn(const char *bytes, unsigned count) { return __file ? fwrite(bytes, 1, count, __file) : 0; }
    unsigned sgetn(char *bytes, unsigned count) { return __file ? fread(bytes, 1, count, __file) : 0; }
    streampos seekoff(streamoff by, ios::seek_dir from, int = 0)
    {
        return !__file || (by != 0 || from != ios::cur) && fseek(__file, by, from) ? EOF : ftell(__file);
    }

protected:
    FILE *__file;
};

class ostream : public virtual ios {
public:
    ostream(streambuf *buffer = 0) { init(buffer); }
    ostream &write(const void *bytes, unsigned count)
    {
        if (!fail() && __buffer->sputn((const char *)bytes, count) != count) setstate(badbit);
        return *this;
    }
    int opfx() { return !fail(); }
    void osfx() {}
    ostream &put(char code) { return write(&code, 1); }
    ostream &flush() { if (__buffer) __buffer->sync(); return *this; }
    ostream &seekp(streamoff by, seek_dir from = beg)
    {
        if (__buffer->seekoff(by, from, out) == EOF) setstate(badbit);
        return *this;
    }
    streampos tellp() { return __buffer->seekoff(0, cur, out); }

    ostream &operator<<(signed char code) { return __field("", (const char *)&code, 1); }
    ostream &operator<<(unsigned char code) { return *this << (signed char)code; }
    ostream &operator<<(const signed char *text) { return __field("", text, text ? strlen(text) : 0); }
    ostream &operator<<(const unsigned char *text) { return *this << (const signed char *)text; }
    ostream &operator<<(short value) { return *this << (long)value; }
    ostream &operator<<(int value) { return *this << (long)value; }
    ostream &operator<<(long value) { return __integer(value, value < 0); }
    ostream &operator<<(unsigned short value) { return __integer(value, 0); }
    ostream &operator<<(unsigned value) { return __integer(value, 0); }
    ostream &operator<<(unsigned long value) { return __integer(value, 0); }
    ostream &operator<<(double value) { return __real(value); }
    ostream &operator<<(long double value) { return __real(value); }
    ostream &operator<<(const void *pointer)
    {
        char digits[9];
        return __field("0x", digits, sprintf(digits, "%0*lx", (int)(2 * sizeof pointer), (unsigned long)pointer));
    }
    ostream &operator<<(streambuf *from)
    {
        for (int code; (code = from->sbumpc()) != EOF;) put(code);
        return *this;
    }
    ostream &operator<<(ostream &(*manipulator)(ostream &)) { return manipulator(*this); }
    ostream &operator<<(ios &(*manipulator)(ios &)) { manipulator(*this); return *this; }

private:
    void __pad(int count) { while (count-- > 0) put(__fill); }

    ostream &__field(const char *prefix, const char *text, unsigned length)
    {
        int spare = __width > 0 ? width(0) - length - strlen(prefix) : 0;
        if (!(__flags & (left | internal))) __pad(spare);
        if (*prefix) write(prefix, strlen(prefix));
        if ((__flags & (left | internal)) == internal) __pad(spare);
        write(text, length);
        if (__flags & left) __pad(spare);
        return __flags & unitbuf ? flush() : *this;
    }

    ostream &__integer(unsigned long value, int is_negative)
    {
        char digits[12];
        const char *prefix = "", *format = "%lu";
        if (__radix() == 16) {
            format = __flags & uppercase ? "%lX" : "%lx";
            if (__flags & showbase) prefix = __flags & uppercase ? "0X" : "0x";
        } else if (__radix() == 8) {
            format = "%lo";
            if (__flags & showbase) prefix = "0";
        } else if (is_negative) {
            prefix = "-";
            value = -value;
        } else if (value != 0 && __flags & showpos) {
            prefix = "+";
        }
        return __field(prefix, digits, sprintf(digits, format, value));
    }

    /* The precision counts places after the point in both notations, and 0 means 6. */
    ostream &__real(double value)
    {
        char text[360];
        int places = __precision <= 0 ? 6 : __precision > 40 ? 40 : __precision;
        double size = value < 0 ? -value : value;
        sprintf(text, "%.*e", places, size);
        char *end = strchr(text, 'e');
        int exponent = end ? atoi(end + 1) : 0;
        int is_moderate = exponent >= -4 && exponent <= places + (places % 3 == 0);
        if (__flags & fixed || !(__flags & scientific) && is_moderate) {
            end = text + sprintf(text, "%.*f", places, size);
        }
        if (end && __flags & uppercase && *end) *end = 'E';
        if (end && !(__flags & showpoint)) {
            char *kept = end;
            while (kept[-1] == '0') kept--;
            memmove(kept - (kept[-1] == '.'), end, strlen(end) + 1);
        }
        return __field(value < 0 ? "-" : __flags & showpos ? "+" : "", text, strlen(text));
    }
};

class istream : public virtual ios {
public:
    istream(streambuf *buffer = 0) : __count(0) { init(buffer); }
    int ipfx(int is_raw = 0) { return is_raw ? __begin() : __begin_field(); }
    int gcount() { return __count; }
    int get() { return __begin() ? __take() : EOF; }
    int peek() { return __begin() ? __buffer->sgetc() : EOF; }
    istream &putback(char code)
    {
        if (__buffer->sputbackc(code) == EOF) setstate(failbit);
        return *this;
    }
    istream &get(signed char &to)
    {
        int code = get();
        if (code == EOF) setstate(failbit); else to = code;
        return *this;
    }
    istream &get(unsigned char &to) { return get((signed char &)to); }
    istream &get(void *text, int room, char last = '\n')
    {
        char *to = (char *)text;
        int code = 0;
        if (__begin()) {
            while (__count + 1 < room && (code = __buffer->sgetc()) != (unsigned char)last && __take() != EOF) *to++ = code;
        }
        if (code == EOF && __count == 0) setstate(failbit);
        if (room > 0) *to = 0;
        return *this;
    }
    istream &get(streambuf &to, char last = '\n')
    {
        if (__begin()) for (int code; __buffer->sgetc() != (unsigned char)last && (code = __take()) != EOF;) to.sputc(code);
        return *this;
    }
    istream &getline(void *text, int room, char last = '\n')
    {
        if (get(text, room, last).good() && __count + 1 < room) __take();
        return *this;
    }
    istream &read(void *bytes, unsigned count)
    {
        if (__begin() && (__count = __buffer->sgetn((char *)bytes, count)) != count) setstate(eofbit | failbit);
        return *this;
    }
    istream &ignore(int count = 1, int last = EOF)
    {
        if (__begin()) while (count-- > 0 && __take() != last && good()) {}
        return *this;
    }
    istream &seekg(streamoff by, seek_dir from = beg)
    {
        if (__buffer->seekoff(by, from, in) == EOF) setstate(badbit);
        return *this;
    }
    streampos tellg() { return __buffer->seekoff(0, cur, in); }
    int sync() { return __buffer->sync(); }
    void eatwhite()
    {
        while (__is_space(__buffer->sgetc())) __buffer->sbumpc();
        if (__buffer->sgetc() == EOF) setstate(eofbit);
    }

    istream &operator>>(signed char &to) { return __begin_field() ? get(to) : *this; }
    istream &operator>>(unsigned char &to) { return *this >> (signed char &)to; }
    istream &operator>>(signed char *word)
    {
        int room = width(0);
        if (__begin_field()) {
            while (__count + 1 != room && !__is_space(__buffer->sgetc()) && __append(word)) word++;
        }
        *word = 0;
        return *this;
    }
    istream &operator>>(unsigned char *word) { return *this >> (signed char *)word; }
    istream &operator>>(short &to) { return __integer(&to, sizeof to); }
    istream &operator>>(int &to) { return __integer(&to, sizeof to); }
    istream &operator>>(long &to) { return __integer(&to, sizeof to); }
    istream &operator>>(unsigned short &to) { return __integer(&to, sizeof to); }
    istream &operator>>(unsigned &to) { return __integer(&to, sizeof to); }
    istream &operator>>(unsigned long &to) { return __integer(&to, sizeof to); }
    istream &operator>>(float &to) { to = __real(to); return *this; }
    istream &operator>>(double &to) { to = __real(to); return *this; }
    istream &operator>>(long double &to) { to = __real(to); return *this; }
    istream &operator>>(istream &(*manipulator)(istream &)) { return manipulator(*this); }
    istream &operator>>(ios &(*manipulator)(ios &)) { manipulator(*this); return *this; }

private:
    enum { __LONGEST_NUMBER = 64 };
    unsigned __count;

    static int __is_space(int code) { return code == ' ' || code >= '\t' && code <= '\r'; }

    int __begin()
    {
        __count = 0;
        if (!good()) setstate(failbit); else if (__tie) __tie->flush();
        return good();
    }

    int __begin_field()
    {
        if (__begin() && __flags & skipws) eatwhite();
        return __begin();
    }

    int __take()
    {
        int code = __buffer->sbumpc();
        if (code == EOF) setstate(eofbit); else __count++;
        return code;
    }

    int __append(signed char *to) { return __buffer->sgetc() != EOF && (*to = __take(), 1); }

    /* Adds up to `most` characters of a set to a number's text, and returns how many. */
    int __gather(char *text, const char *set, int most = __LONGEST_NUMBER)
    {
        int count = 0;
        for (int code; count < most && __count < __LONGEST_NUMBER && (code = __buffer->sgetc()) > 0 && strchr(set, code); count++) {
            __append(text + __count);
        }
        text[__count] = 0;
        return count;
    }

    istream &__integer(void *to, unsigned size)
    {
        char text[__LONGEST_NUMBER + 1];
        if (!__begin_field()) return *this;
        int radix = __radix(), has_sign = __gather(text, "+-", 1), digits = __gather(text, "0", 1);
        if (digits && (radix == 0 || radix == 16) && __gather(text, "xX", 1)) radix = 16;
        if (radix == 0) radix = digits ? 8 : 10;
        digits += __gather(text, radix == 8 ? "01234567" : radix == 10 ? "0123456789" : "0123456789abcdefABCDEF");
        unsigned long value = strtoul(text + has_sign, 0, radix);
        if (*text == '-') value = -value;
        if (digits) memcpy(to, &value, size); else setstate(failbit);
        return *this;
    }

    double __real(double unchanged)
    {
        char text[__LONGEST_NUMBER + 1];
        if (!__begin_field()) return unchanged;
        __gather(text, "+-", 1);
        int digits = __gather(text, "0123456789");
        if (__gather(text, ".", 1)) digits += __gather(text, "0123456789");
        if (digits && __gather(text, "eE", 1)) {
            __gather(text, "+-", 1);
            __gather(text, "0123456789");
        }
        if (!digits) setstate(failbit);
        return digits ? strtod(text, 0) : unchanged;
    }
};

class iostream : public istream, public ostream {
public:
    iostream(streambuf *buffer = 0) { init(buffer); }
};

class ostream_withassign : public ostream {
public:
    ostream_withassign(streambuf *buffer = 0) { init(buffer); }
    ostream_withassign &operator=(streambuf *buffer) { init(buffer); return *this; }
    ostream_withassign &operator=(ostream &other) { return *this = other.rdbuf(); }
};

class istream_withassign : public istream {
public:
    istream_withassign(streambuf *buffer = 0) { init(buffer); }
    istream_withassign &operator=(streambuf *buffer) { init(buffer); return *this; }
    istream_withassign &operator=(istream &other) { return *this = other.rdbuf(); }
};

inline ostream &endl(ostream &stream) { return stream.put('\n').flush(); }
inline ostream &ends(ostream &stream) { return stream.put(0); }
inline ostream &flush(ostream &stream) { return stream.flush(); }
inline istream &ws(istream &stream) { stream.eatwhite(); return stream; }
inline ios &dec(ios &stream) { stream.setf(ios::dec, ios::basefield); return stream; }
inline ios &oct(ios &stream) { stream.setf(ios::oct, ios::basefield); return stream; }
inline ios &hex(ios &stream) { stream.setf(ios::hex, ios::basefield); return stream; }

/* All files share these, and each makes them ready before its own static objects. */
stdiobuf __stdin_buffer(stdin), __stdout_buffer(stdout), __stderr_buffer(stderr);
istream_withassign cin(&__stdin_buffer);
ostream_withassign cout(&__stdout_buffer), cerr(&__stderr_buffer), clog(&__stderr_buffer);

#endif
