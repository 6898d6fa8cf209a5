/* Watcom's header for registers, segments and the speaker. */
#include <dos.h>
