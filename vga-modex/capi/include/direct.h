/* Folders and drives. Every letter is the same drive. */
#ifndef VGA_MODEX_DIRECT_H
#define VGA_MODEX_DIRECT_H
#include <vga_modex.h>
#include <dirent.h>

int chdir(const char *), _chdir(const char *), rmdir(const char *), _rmdir(const char *);
int mkdir(const char *, ...), _mkdir(const char *);
char *getcwd(char *, int), *_getcwd(char *, int);
int _getdrive(void), _chdrive(int);

#endif
