/* Streams on characters in memory. */
#ifndef VGA_MODEX_STRSTREA_H
#define VGA_MODEX_STRSTREA_H
#include <iostream.h>

class strstreambuf : public streambuf {
public:
    /* With no bytes given it grows as it needs to. */
    strstreambuf(void *bytes = 0, unsigned room = 0, unsigned length = 0)
        : __bytes((char *)bytes), __room(room), __length(length), __get(0), __put(0), __is_own(!bytes), __is_frozen(0) {}
    ~strstreambuf() { if (__is_own && !__is_frozen) free(__bytes); }
    void freeze(int is_frozen = 1) { __is_frozen = is_frozen; }
    char *str() { freeze(); return __bytes; }
    int out_waiting() { return __put; }
    int sbumpc() { return __get < __length ? (unsigned char)__bytes[__get++] : EOF; }
    int sputbackc(char code) { return __get ? __get--, (unsigned char)code : EOF; }

    int overflow(int code)
    {
        if (__put == __room) {
            unsigned room = __room + __room / 2 + 16;
            char *bytes = __is_own && !__is_frozen && room > __room ? (char *)realloc(__bytes, room) : 0;
            if (!bytes) return EOF;
            __bytes = bytes;
            __room = room;
        }
        __bytes[__put++] = code;
        if (__length < __put) __length = __put;
        return code;
    }

    streampos seekoff(streamoff by, ios::seek_dir from, int sides = ios::in | ios::out)
    {
        streampos to = by + (from == ios::beg ? 0 : from == ios::end ? __length : sides & ios::in ? __get : __put);
        if (to < 0 || to > __room) return EOF;
        if (sides & ios::in) __get = to;
        if (sides & ios::out) __put = to;
        return to;
    }

private:
    char *__bytes;
    unsigned __room, __length, __get, __put;
    char __is_own, __is_frozen;
};

template <class __Stream> class __string_stream : public __Stream {
public:
    __string_stream(void *bytes, unsigned room, unsigned length, int mode) : __own(bytes, room, length)
    {
        init(&__own);
        if (mode & (ate | app)) __own.seekpos(strlen((char *)bytes), out);
    }
    strstreambuf *rdbuf() { return &__own; }
    char *str() { return __own.str(); }
    int pcount() { return __own.out_waiting(); }

private:
    strstreambuf __own;
};

class istrstream : public __string_stream<istream> {
public:
    istrstream(const void *text) : __string_stream<istream>((void *)text, strlen((char *)text), strlen((char *)text), in) {}
    istrstream(const void *bytes, int count) : __string_stream<istream>((void *)bytes, count, count, in) {}
};

class ostrstream : public __string_stream<ostream> {
public:
    ostrstream(void *bytes = 0, int room = 0, int mode = out) : __string_stream<ostream>(bytes, room, 0, mode) {}
};

class strstream : public __string_stream<iostream> {
public:
    strstream(void *bytes = 0, int room = 0, int mode = in | out) : __string_stream<iostream>(bytes, room, room, mode) {}
};

#endif
