/* Numbers, memory, the environment and the ways out. */
#ifndef VGA_MODEX_STDLIB_H
#define VGA_MODEX_STDLIB_H
#include <vga_modex.h>
#include <alloc.h>
#include <process.h>
#include <search.h>
#include <stddef.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#ifdef __TURBOC__
#define _MAX_PATH 80
#define _MAX_DIR 66
#define _MAX_FNAME 9
#define _MAX_EXT 5
#else
#define _MAX_PATH 260
#define _MAX_DIR 256
#define _MAX_FNAME 256
#define _MAX_EXT 256
#endif
#define _MAX_DRIVE 3

#define __max(a, b) ((a) > (b) ? (a) : (b))
#define __min(a, b) ((a) < (b) ? (a) : (b))
#if !defined __cplusplus && !defined __DJGPP__ && !defined max && !defined min
#define max(a, b) __max(a, b)
#define min(a, b) __min(a, b)
#endif

extern int errno, _doserrno, sys_nerr;
extern char *sys_errlist[], **environ;
/* O_TEXT or O_BINARY: how files open when the call does not say. */
extern int _fmode;
#define __argc _argc
#define __argv _argv
extern int _argc;
extern char **_argv;
extern unsigned _psp, _version;
extern unsigned char _osmajor, _osminor;

int rand(void);
void srand(unsigned), srandom(unsigned), randomize(void);
#ifdef __DJGPP__
#define RAND_MAX 2147483647
long random(void);
#else
#define RAND_MAX 32767
int __random(long);
#ifdef __cplusplus
int random(int);
#else
/* In C it was a macro, so its limit could be a long. */
static int random(long limit) { return __random(limit); }
#endif
#endif

int abs(int), atoi(const char *), tolower(int), toupper(int);
long labs(long), atol(const char *), strtol(const char *, char **, int);
#ifdef __FLAT__
long long atoll(const char *);
#endif
unsigned long strtoul(const char *, char **, int);
double atof(const char *), strtod(const char *, char **);
long double _atold(const char *), _strtold(const char *, char **);
char *itoa(int, char *, int), *_itoa(int, char *, int), *utoa(unsigned, char *, int);
char *ltoa(long, char *, int), *_ltoa(long, char *, int);
char *ultoa(unsigned long, char *, int), *_ultoa(unsigned long, char *, int);
char *ecvt(double, int, int *, int *), *_ecvt(double, int, int *, int *);
char *fcvt(double, int, int *, int *), *_fcvt(double, int, int *, int *);
char *gcvt(double, int, char *), *_gcvt(double, int, char *);
unsigned _rotl(unsigned, int), _rotr(unsigned, int);
unsigned long _lrotl(unsigned long, int), _lrotr(unsigned long, int);
void swab(const void *, void *, int), _swab(const void *, void *, int);

typedef struct { int quot, rem; } div_t;
typedef struct { long quot, rem; } ldiv_t;
#define __DIVISION(name, type) \
    static name##_t name(type dividend, type divisor) \
    { \
        name##_t both; \
        both.quot = dividend / divisor; \
        both.rem = dividend % divisor; \
        return both; \
    }
__DIVISION(div, int)
__DIVISION(ldiv, long)

typedef void (*atexit_t)(void);
int atexit(atexit_t), _onexit(atexit_t);
char *getenv(const char *);
int putenv(const char *), _putenv(const char *);
void perror(const char *);
char *_fullpath(char *, const char *, size_t);
void _splitpath(const char *, char *, char *, char *, char *);
void _makepath(char *, const char *, const char *, const char *, const char *);
void _searchenv(const char *, const char *, char *);

#endif
