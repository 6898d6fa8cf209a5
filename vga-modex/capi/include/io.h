/* Files by handle. */
#ifndef VGA_MODEX_IO_H
#define VGA_MODEX_IO_H
#include <vga_modex.h>

#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
enum { F_OK = 0, X_OK = 1, W_OK = 2, R_OK = 4 };

#pragma pack(push, 1)
struct ftime {
    unsigned short ft_tsec : 5, ft_min : 6, ft_hour : 5;
    unsigned short ft_day : 5, ft_month : 4, ft_year : 7;
};
#pragma pack(pop)

/* Borland's _open, _creat, _read, _write and _chmod are DOS's own calls, which translate nothing. */
int open(const char *, int, ...), _open(const char *, int, ...);
int sopen(const char *, int, ...), _sopen(const char *, int, ...);
int creat(const char *, int), _creat(const char *, int), creatnew(const char *, int);
int close(int), _close(int), dup(int), _dup(int), dup2(int, int), _dup2(int, int);
int read(int, void *, unsigned), _read(int, void *, unsigned);
int write(int, const void *, unsigned), _write(int, const void *, unsigned);
long lseek(int, long, int), _lseek(int, long, int), tell(int), _tell(int);
long filelength(int), _filelength(int);
int eof(int), _eof(int), chsize(int, long), _chsize(int, long), ftruncate(int, long);
int setmode(int, int), _setmode(int, int), isatty(int), _isatty(int), ioctl(int, int, ...);
int getftime(int, struct ftime *), setftime(int, struct ftime *);

int access(const char *, int), _access(const char *, int);
int chmod(const char *, int), _chmod(const char *, int, ...);
int remove(const char *), unlink(const char *), _unlink(const char *), rename(const char *, const char *);
char *mktemp(char *), *_mktemp(char *);

#endif
