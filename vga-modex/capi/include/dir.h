/* Borland's folders, searches and file names. */
#ifndef VGA_MODEX_DIR_H
#define VGA_MODEX_DIR_H
#include <vga_modex.h>
#include <direct.h>
#ifdef __DJGPP__
#include <dos.h>
#endif

#if defined __TURBOC__ && !defined __FLAT__
#define MAXPATH 80
#define MAXDIR 66
#define MAXFILE 9
#define MAXEXT 5
#else
#define MAXPATH 260
#define MAXDIR 256
#define MAXFILE 256
#define MAXEXT 256
#endif
#define MAXDRIVE 3

/* Which parts fnsplit found. */
enum { WILDCARDS = 0x01, EXTENSION = 0x02, FILENAME = 0x04, DIRECTORY = 0x08, DRIVE = 0x10 };

#pragma pack(push, 1)
struct ffblk {
    char ff_reserved[21], ff_attrib;
    unsigned short ff_ftime, ff_fdate;
    long ff_fsize;
    char ff_name[13];
};
#pragma pack(pop)

int findfirst(const char *, struct ffblk *, int), findnext(struct ffblk *);
int fnsplit(const char *, char *, char *, char *, char *);
void fnmerge(char *, const char *, const char *, const char *, const char *);
int getcurdir(int, char *), getdisk(void), setdisk(int);
char *searchpath(const char *), *mktemp(char *);

#endif
