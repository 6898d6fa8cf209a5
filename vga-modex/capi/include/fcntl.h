/* The host's fcntl.h, with DOS's text and binary modes. */
#ifndef VGA_MODEX_FCNTL_H
#define VGA_MODEX_FCNTL_H
#include <vga_modex.h>
#include_next <fcntl.h>

#define O_TEXT 0x20000000
#define O_BINARY 0x40000000
#define _O_APPEND O_APPEND
#define _O_BINARY O_BINARY
#define _O_CREAT O_CREAT
#define _O_RDONLY O_RDONLY
#define _O_RDWR O_RDWR
#define _O_TEXT O_TEXT
#define _O_TRUNC O_TRUNC
#define _O_WRONLY O_WRONLY

#endif
