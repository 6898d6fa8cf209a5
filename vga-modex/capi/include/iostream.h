/* Streams as C++ had them before namespaces. cout and cin are the PC's screen and keyboard. */
#ifndef VGA_MODEX_IOSTREAM_H
#define VGA_MODEX_IOSTREAM_H
#include <vga_modex.h>
#include <stdio.h>

class ios {
protected:
    FILE *file;
    bool failed;
    int field_width, digits;
    char padding;

public:
    enum { in = 1, out = 2, ate = 4, app = 8, trunc = 16, nocreate = 32, binary = 128 };
    enum seek_dir { beg = SEEK_SET, cur = SEEK_CUR, end = SEEK_END };
    bool is_hex;

    explicit ios(FILE *stream = 0)
        : file(stream), failed(!stream), field_width(0), digits(6), padding(' '), is_hex(false) {}
    operator void *() { return failed ? 0 : this; }
    int fail() { return failed; }
    int bad() { return !file || ferror(file); }
    int eof() { return !file || feof(file); }
    int good() { return !failed && !eof(); }
    void clear() { if (!(failed = !file)) clearerr(file); }
    void width(int columns) { field_width = columns; }
    void precision(int count) { digits = count; }
    void fill(char with) { padding = with; }
    void seekg(long offset, seek_dir from = beg) { failed = failed || fseek(file, offset, from); }
    void seekp(long offset, seek_dir from = beg) { seekg(offset, from); }
    long tellg() { return failed ? -1 : ftell(file); }
    long tellp() { return tellg(); }
};

class ostream : public virtual ios {
    template <class T> ostream &show(const char *format, int precision, T value) {
        for (int length = __builtin_snprintf(0, 0, format, precision, value); length < field_width; length++) put(padding);
        field_width = 0;
        failed = failed || fprintf(file, format, precision, value) < 0;
        return *this;
    }

public:
    explicit ostream(FILE *stream = 0) : ios(stream) {}
    ostream &write(const void *bytes, size_t count) {
        failed = failed || fwrite(bytes, 1, count, file) != count;
        return *this;
    }
    ostream &put(char value) { return write(&value, 1); }
    ostream &flush() { fflush(file); return *this; }
    ostream &operator<<(char value) { return put(value); }
    ostream &operator<<(unsigned char value) { return put(value); }
    ostream &operator<<(int value) { return show(is_hex ? "%.*x" : "%.*d", 1, value); }
    ostream &operator<<(unsigned value) { return show(is_hex ? "%.*x" : "%.*u", 1, value); }
    ostream &operator<<(long value) { return show(is_hex ? "%.*lx" : "%.*ld", 1, value); }
    ostream &operator<<(unsigned long value) { return show(is_hex ? "%.*lx" : "%.*lu", 1, value); }
    ostream &operator<<(double value) { return show("%.*g", digits, value); }
    ostream &operator<<(const char *value) { return show("%.*s", -1, value); }
    ostream &operator<<(const unsigned char *value) { return show("%.*s", -1, value); }
    ostream &operator<<(const void *value) { return show("%.*p", 1, value); }
    ostream &operator<<(ostream &(*manipulator)(ostream &)) { return manipulator(*this); }
};

class istream : public virtual ios {
    istream &take(const char *format, void *place) {
        failed = failed || fscanf(file, format, place) != 1;
        return *this;
    }

public:
    explicit istream(FILE *stream = 0) : ios(stream) {}
    istream &read(void *bytes, size_t count) {
        failed = failed || fread(bytes, 1, count, file) != count;
        return *this;
    }
    int get() { return failed ? EOF : getc(file); }
    istream &get(char &value) { return take("%c", &value); }
    istream &get(unsigned char &value) { return take("%c", &value); }
    istream &ignore(int count = 1, int last = EOF) {
        for (int code; count > 0 && (code = get()) != last && code != EOF; count--) {}
        return *this;
    }
    istream &getline(char *line, int room, char last = '\n') {
        int length = 0, code = 0;
        while (length + 1 < room && (code = get()) != last && code != EOF) line[length++] = code;
        line[length] = 0;
        failed = failed || (code == EOF && length == 0);
        return *this;
    }
    istream &operator>>(char &value) { return take(" %c", &value); }
    istream &operator>>(unsigned char &value) { return take(" %c", &value); }
    istream &operator>>(short &value) { return take("%hd", &value); }
    istream &operator>>(unsigned short &value) { return take("%hu", &value); }
    istream &operator>>(int &value) { return take("%d", &value); }
    istream &operator>>(unsigned &value) { return take("%u", &value); }
    istream &operator>>(long &value) { return take("%ld", &value); }
    istream &operator>>(float &value) { return take("%f", &value); }
    istream &operator>>(double &value) { return take("%lf", &value); }
    istream &operator>>(char *value) { return take("%s", value); }
};

inline ostream &endl(ostream &stream) { return stream.put('\n'); }
inline ostream &flush(ostream &stream) { return stream.flush(); }
inline ostream &hex(ostream &stream) { stream.is_hex = true; return stream; }
inline ostream &dec(ostream &stream) { stream.is_hex = false; return stream; }

static ostream cout(stdout), cerr(stderr);
static istream cin(stdin);

#endif
