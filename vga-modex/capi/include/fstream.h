/* Streams on files with DOS names. */
#ifndef VGA_MODEX_FSTREAM_H
#define VGA_MODEX_FSTREAM_H
#include <iostream.h>

/* Every stream made from it has the bits `always` in its mode. */
template <int always> class vga_modex_file : public istream, public ostream {
public:
    vga_modex_file() {}
    explicit vga_modex_file(const char *name, int mode = 0) { open(name, mode); }
    ~vga_modex_file() { close(); }
    void open(const char *name, int mode = 0) {
        mode |= always;
        bool keeps = !(mode & trunc) && mode & (in | ate);
        char letters[] = {mode & app ? 'a' : keeps ? 'r' : 'w', mode & binary ? 'b' : 't', mode & out ? '+' : '\0', 0};
        close();
        file = fopen(name, letters);
        if (!file && mode & out && !(mode & nocreate)) file = fopen(name, "w+");
        clear();
        if (mode & ate) seekg(0, end);
    }
    void close() {
        if (file) fclose(file);
        file = 0;
        failed = true;
    }
};

typedef vga_modex_file<ios::in> ifstream;
typedef vga_modex_file<ios::out> ofstream;
typedef vga_modex_file<0> fstream;

#endif
