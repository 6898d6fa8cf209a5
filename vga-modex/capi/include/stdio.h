/* The host's stdio.h. stdin and stdout are the PC's keyboard and screen. */
#ifndef VGA_MODEX_STDIO_H
#define VGA_MODEX_STDIO_H
#include <vga_modex.h>
#include_next <stdio.h>

VGA_MODEX_BEGIN
int fileno(FILE *);
FILE *fdopen(int, const char *);
int getw(FILE *);
int putw(int, FILE *);
int flushall(void);
int unlink(const char *);
VGA_MODEX_END

#define _fileno fileno
#define _flushall flushall
#define _snprintf __builtin_snprintf
#define _vsnprintf __builtin_vsnprintf
#define fcloseall flushall
#define fgetchar getchar
#define fputchar putchar

#endif
