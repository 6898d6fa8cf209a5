/* Ending the program. No other program can be started: spawn and exec say so, and fail. */
#ifndef VGA_MODEX_PROCESS_H
#define VGA_MODEX_PROCESS_H
#include <vga_modex.h>

enum { P_WAIT, P_NOWAIT, P_OVERLAY, _P_WAIT = 0, _P_NOWAIT, _P_OVERLAY };

void exit(int), _exit(int), abort(void);
int system(const char *), getpid(void), _getpid(void);
int spawnl(int, const char *, ...), spawnle(int, const char *, ...), spawnlp(int, const char *, ...);
int spawnv(int, const char *, ...), spawnve(int, const char *, ...), spawnvp(int, const char *, ...);
int execl(const char *, ...), execle(const char *, ...), execlp(const char *, ...);
int execv(const char *, ...), execve(const char *, ...), execvp(const char *, ...);

#endif
