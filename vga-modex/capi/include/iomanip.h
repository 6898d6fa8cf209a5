/* The stream manipulators that take an argument. */
#ifndef VGA_MODEX_IOMANIP_H
#define VGA_MODEX_IOMANIP_H
#include <iostream.h>

template <class T, void (ios::*set)(T)> struct vga_modex_setting {
    T value;
    explicit vga_modex_setting(T wanted) : value(wanted) {}
    friend ostream &operator<<(ostream &stream, vga_modex_setting setting) {
        (stream.*set)(setting.value);
        return stream;
    }
};

typedef vga_modex_setting<int, &ios::width> setw;
typedef vga_modex_setting<int, &ios::precision> setprecision;
typedef vga_modex_setting<char, &ios::fill> setfill;

#endif
