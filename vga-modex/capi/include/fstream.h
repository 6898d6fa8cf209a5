/* Streams on files. */
#ifndef VGA_MODEX_FSTREAM_H
#define VGA_MODEX_FSTREAM_H
#include <iostream.h>

class filebuf : public stdiobuf {
public:
    enum { openprot = 0x180 };
    filebuf() {}
    filebuf(int handle) { attach(handle); }
    ~filebuf() { close(); }
    int is_open() { return __file != 0; }
    int fd() { return __file ? fileno(__file) : EOF; }
    filebuf *attach(int handle) { return __file || !(__file = fdopen(handle, "r+")) ? 0 : this; }

    filebuf *open(const char *name, int mode, int = openprot)
    {
        if (__file) return 0;
        if (mode & (ios::app | ios::trunc)) mode |= ios::out;
        FILE *old = fopen(name, "r");
        if (old) fclose(old);
        if (old ? mode & ios::noreplace : mode & ios::nocreate || !(mode & ios::out)) return 0;
        int keeps = old && !(mode & ios::trunc) && mode & (ios::in | ios::ate | ios::app);
        char letters[] = {
            !keeps ? 'w' : mode & ios::app ? 'a' : 'r', mode & ios::binary ? 'b' : 't', mode & ios::out ? '+' : 0, 0
        };
        __file = fopen(name, letters);
        if (mode & (ios::ate | ios::app)) seekoff(0, ios::end);
        return __file ? this : 0;
    }

    filebuf *close()
    {
        int is_closed = __file && fclose(__file) == 0;
        __file = 0;
        return is_closed ? this : 0;
    }
};

class fstreambase : public virtual ios {
public:
    filebuf *rdbuf() { return &__own; }
    int is_open() { return __own.is_open(); }
    void open(const char *name, int mode, int = filebuf::openprot) { clear(__own.open(name, mode) ? goodbit : badbit); }
    void attach(int handle) { clear(__own.attach(handle) ? goodbit : badbit); }
    void close() { clear(__own.close() ? goodbit : failbit); }
    void setbuf(char *, int) {}

protected:
    filebuf __own;
};

/* Every mode that it is opened with gains the bits `__always`. */
template <class __Stream, int __always> class __file_stream : public fstreambase, public __Stream {
public:
    __file_stream() { init(&__own); }
    void open(const char *name, int mode = 0, int = filebuf::openprot) { fstreambase::open(name, mode | __always); }
};

class ifstream : public __file_stream<istream, ios::in> {
public:
    ifstream() {}
    ifstream(int handle, char * = 0, int = 0) { attach(handle); }
    ifstream(const char *name, int mode = in, int = filebuf::openprot) { open(name, mode); }
};

class ofstream : public __file_stream<ostream, ios::out> {
public:
    ofstream() {}
    ofstream(int handle, char * = 0, int = 0) { attach(handle); }
    ofstream(const char *name, int mode = out, int = filebuf::openprot) { open(name, mode); }
};

class fstream : public __file_stream<iostream, 0> {
public:
    fstream() {}
    fstream(int handle, char * = 0, int = 0) { attach(handle); }
    fstream(const char *name, int mode, int = filebuf::openprot) { open(name, mode); }
};

#endif
