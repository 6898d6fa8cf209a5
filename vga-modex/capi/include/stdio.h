/* Streams. stdin and stdout are the PC's keyboard and screen. */
#ifndef VGA_MODEX_STDIO_H
#define VGA_MODEX_STDIO_H
#include <vga_modex.h>
/* As Turbo C's did. */
#include <stdarg.h>

typedef struct { short fd; } FILE;
typedef long fpos_t;

extern FILE _streams[];
#define stdin (&_streams[0])
#define stdout (&_streams[1])
#define stderr (&_streams[2])
#define stdaux (&_streams[3])
#define stdprn (&_streams[4])

#define EOF (-1)
#define BUFSIZ 512
#define FILENAME_MAX 80
#define FOPEN_MAX 20
#define L_tmpnam 13
#define TMP_MAX 32767
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

FILE *fopen(const char *, const char *), *_fsopen(const char *, const char *, int);
FILE *freopen(const char *, const char *, FILE *), *tmpfile(void);
FILE *fdopen(int, const char *), *_fdopen(int, const char *);
int fclose(FILE *), fcloseall(void), _fcloseall(void);
int fflush(FILE *), flushall(void), _flushall(void);
void setbuf(FILE *, char *);
int setvbuf(FILE *, char *, int, size_t);
int fileno(FILE *), _fileno(FILE *), feof(FILE *), ferror(FILE *);
void clearerr(FILE *), perror(const char *);
char *strerror(int), *_strerror(const char *);

int fgetc(FILE *), getc(FILE *), getchar(void), fgetchar(void), _fgetchar(void), ungetc(int, FILE *);
int fputc(int, FILE *), putc(int, FILE *), putchar(int), fputchar(int), _fputchar(int);
char *fgets(char *, int, FILE *), *gets(char *);
int fputs(const char *, FILE *), puts(const char *);
int getw(FILE *), _getw(FILE *), putw(int, FILE *), _putw(int, FILE *);
size_t fread(void *, size_t, size_t, FILE *), fwrite(const void *, size_t, size_t, FILE *);

int fseek(FILE *, long, int), fgetpos(FILE *, fpos_t *), fsetpos(FILE *, const fpos_t *);
long ftell(FILE *);
void rewind(FILE *);

int printf(const char *, ...), vprintf(const char *, void *);
int fprintf(FILE *, const char *, ...), vfprintf(FILE *, const char *, void *);
int sprintf(char *, const char *, ...), vsprintf(char *, const char *, void *);
int snprintf(char *, size_t, const char *, ...), vsnprintf(char *, size_t, const char *, void *);
int _snprintf(char *, size_t, const char *, ...), _vsnprintf(char *, size_t, const char *, void *);
int _bprintf(char *, size_t, const char *, ...), _vbprintf(char *, size_t, const char *, void *);
int scanf(const char *, ...), vscanf(const char *, void *);
int fscanf(FILE *, const char *, ...), vfscanf(FILE *, const char *, void *);
int sscanf(const char *, const char *, ...), vsscanf(const char *, const char *, void *);

int remove(const char *), unlink(const char *), _unlink(const char *), rename(const char *, const char *);
char *tmpnam(char *);

#endif
