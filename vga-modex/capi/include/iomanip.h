/* The stream manipulators that take an argument. */
#ifndef VGA_MODEX_IOMANIP_H
#define VGA_MODEX_IOMANIP_H
#include <iostream.h>

struct __setting {
    enum __Part { __WIDTH, __PRECISION, __FILL, __FLAGS } part;
    long value, field;

    __setting(__Part part, long value, long field = 0) : part(part), value(value), field(field) {}
    void apply(ios &stream)
    {
        switch (part) {
        case __WIDTH: stream.width(value); break;
        case __PRECISION: stream.precision(value); break;
        case __FILL: stream.fill(value); break;
        case __FLAGS: stream.setf(value, field);
        }
    }
};

inline ostream &operator<<(ostream &stream, __setting setting) { setting.apply(stream); return stream; }
inline istream &operator>>(istream &stream, __setting setting) { setting.apply(stream); return stream; }

inline __setting setw(int columns) { return __setting(__setting::__WIDTH, columns); }
inline __setting setprecision(int places) { return __setting(__setting::__PRECISION, places); }
inline __setting setfill(int with) { return __setting(__setting::__FILL, with); }
inline __setting setiosflags(long bits) { return __setting(__setting::__FLAGS, bits, bits); }
inline __setting resetiosflags(long bits) { return __setting(__setting::__FLAGS, 0, bits); }
inline __setting setbase(int radix)
{
    return __setting(__setting::__FLAGS, radix == 16 ? ios::hex : radix == 8 ? ios::oct : radix ? ios::dec : 0, ios::basefield);
}

#endif
