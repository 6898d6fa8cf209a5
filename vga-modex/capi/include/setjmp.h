/* Jumps out of functions, and out of interrupt handlers. */
#ifndef VGA_MODEX_SETJMP_H
#define VGA_MODEX_SETJMP_H

typedef struct { unsigned __words[10]; } jmp_buf[1];

int setjmp(jmp_buf);
void longjmp(jmp_buf, int);

#endif
