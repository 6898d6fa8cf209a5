/* Folders, in Borland's and Microsoft's spellings. */
#ifndef VGA_MODEX_DIR_H
#define VGA_MODEX_DIR_H
#include <vga_modex.h>
#include <stddef.h>

#define MAXPATH 260
#define MAXDRIVE 3
#define MAXDIR 256
#define MAXFILE 256
#define MAXEXT 256

/* Which parts fnsplit found. */
#define WILDCARDS 1
#define EXTENSION 2
#define FILENAME 4
#define DIRECTORY 8
#define DRIVE 16

struct ffblk {
    unsigned ff_reserved[4];
    long ff_fsize;
    unsigned short ff_ftime, ff_fdate;
    char ff_attrib;
    char ff_name[13];
};

VGA_MODEX_BEGIN
int findfirst(const char *, struct ffblk *, int);
int findnext(struct ffblk *);
int fnsplit(const char *, char *, char *, char *, char *);
void fnmerge(char *, const char *, const char *, const char *, const char *);
int chdir(const char *);
int mkdir(const char *), rmdir(const char *);
char *getcwd(char *, size_t);
VGA_MODEX_END

#define _chdir chdir
#define _getcwd getcwd
#define _mkdir mkdir
#define _rmdir rmdir

#endif
