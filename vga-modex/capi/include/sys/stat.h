/* What a file is, how long and how old. */
#ifndef VGA_MODEX_SYS_STAT_H
#define VGA_MODEX_SYS_STAT_H
#include <vga_modex.h>
#include <sys/types.h>

#define S_IFMT 0xF000
#define S_IFCHR 0x2000
#define S_IFDIR 0x4000
#define S_IFREG 0x8000
#define S_IREAD 0x0100
#define S_IWRITE 0x0080
#define S_IEXEC 0x0040
#define S_IRUSR S_IREAD
#define S_IWUSR S_IWRITE
#define S_IRWXU (S_IREAD | S_IWRITE | S_IEXEC)
#define S_ISDIR(mode) (((mode) & S_IFMT) == S_IFDIR)
#define S_ISREG(mode) (((mode) & S_IFMT) == S_IFREG)
#define _S_IFDIR S_IFDIR
#define _S_IFREG S_IFREG
#define _S_IREAD S_IREAD
#define _S_IWRITE S_IWRITE

struct stat {
    short st_dev, st_ino;
    unsigned short st_mode;
    short st_nlink, st_uid, st_gid, st_rdev, __spare;
    long st_size;
    time_t st_atime, st_mtime, st_ctime;
};
#define _stat stat

int stat(const char *, struct stat *), fstat(int, struct stat *), _fstat(int, struct stat *);
int chmod(const char *, int), mkdir(const char *, ...);

#endif
