/* How a file is to be opened. */
#ifndef VGA_MODEX_FCNTL_H
#define VGA_MODEX_FCNTL_H
#include <vga_modex.h>
#include <io.h>
#if defined __WATCOMC__ || defined __DJGPP__
#include <sys/stat.h>
#endif

#ifdef __TURBOC__
#define O_RDONLY 1
#define O_WRONLY 2
#define O_RDWR 4
#define O_APPEND 0x0800
#else
#define O_RDONLY 0
#define O_WRONLY 1
#define O_RDWR 2
#define O_APPEND 0x0008
#endif
#define O_DENYALL 0x0010
#define O_DENYWRITE 0x0020
#define O_DENYREAD 0x0030
#define O_DENYNONE 0x0040
#define O_NOINHERIT 0x0080
#define O_CREAT 0x0100
#define O_TRUNC 0x0200
#define O_EXCL 0x0400
#define O_TEXT 0x4000
#define O_BINARY 0x8000
#define O_RAW O_BINARY

#define _O_RDONLY O_RDONLY
#define _O_WRONLY O_WRONLY
#define _O_RDWR O_RDWR
#define _O_APPEND O_APPEND
#define _O_CREAT O_CREAT
#define _O_TRUNC O_TRUNC
#define _O_EXCL O_EXCL
#define _O_TEXT O_TEXT
#define _O_BINARY O_BINARY

extern int _fmode;

#endif
