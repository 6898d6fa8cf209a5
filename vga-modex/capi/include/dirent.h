/* The names in a folder. */
#ifndef VGA_MODEX_DIRENT_H
#define VGA_MODEX_DIRENT_H
#include <vga_modex.h>

typedef struct dirent { char d_name[13]; } DIR;

DIR *opendir(const char *);
struct dirent *readdir(DIR *);
int closedir(DIR *);

#endif
