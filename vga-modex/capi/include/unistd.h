/* DJGPP's and Watcom's header for files and delays. */
#ifndef VGA_MODEX_UNISTD_H
#define VGA_MODEX_UNISTD_H
#include <vga_modex.h>
#include <direct.h>
#include <io.h>
#include <process.h>
#include <sys/types.h>

enum { STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO };

unsigned sleep(unsigned), usleep(unsigned long);

#endif
