/* The host's sys/stat.h, for DOS file names. */
#ifndef VGA_MODEX_SYS_STAT_H
#define VGA_MODEX_SYS_STAT_H
#include <vga_modex.h>
#include <io.h>
#include <sys/types.h>
/* The host's mkdir has a second argument. */
#undef mkdir
#include_next <sys/stat.h>
#define mkdir vga_modex_mkdir

#ifndef S_IREAD
#define S_IREAD S_IRUSR
#define S_IWRITE S_IWUSR
#define S_IFDIR 0040000
#define S_IFREG 0100000
#endif

#define _S_IREAD S_IREAD
#define _S_IWRITE S_IWRITE

#define stat(name, status) stat(vga_modex_path(name), status)

#endif
