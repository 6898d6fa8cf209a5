/* The host's stdlib.h, with DOS's random numbers and number formatting. */
#ifndef VGA_MODEX_STDLIB_H
#define VGA_MODEX_STDLIB_H
#include <vga_modex.h>
#include <errno.h>
#include_next <stdlib.h>

#undef RAND_MAX
#define RAND_MAX 32767
#define _MAX_PATH 260
#define _MAX_DRIVE 3
#define _MAX_DIR 256
#define _MAX_FNAME 256
#define _MAX_EXT 256

#define __max(a, b) ((a) > (b) ? (a) : (b))
#define __min(a, b) ((a) < (b) ? (a) : (b))
#if !defined __cplusplus && !defined max && !defined min
#define max(a, b) __max(a, b)
#define min(a, b) __min(a, b)
#endif

VGA_MODEX_BEGIN
extern int _fmode; /* O_TEXT or O_BINARY: how files open when the call does not say */
int vga_modex_random(int);
void randomize(void);
char *itoa(int, char *, int), *_itoa(int, char *, int);
char *utoa(unsigned, char *, int);
char *ltoa(long, char *, int), *_ltoa(long, char *, int);
char *ultoa(unsigned long, char *, int), *_ultoa(unsigned long, char *, int);
char *gcvt(double, int, char *);
unsigned _rotl(unsigned, int), _rotr(unsigned, int), _lrotl(unsigned, int), _lrotr(unsigned, int);
int putenv(char *);
void _splitpath(const char *, char *, char *, char *, char *);
void _makepath(char *, const char *, const char *, const char *, const char *);
VGA_MODEX_END

#endif
