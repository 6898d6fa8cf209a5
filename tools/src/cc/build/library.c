/* Between them, these headers declare everything that a program may use. */
#include <alloc.h>
#include <bios.h>
#include <conio.h>
#include <dir.h>
#include <dpmi.h>
#include <fastgraf.h>
#include <graph.h>
#include <io.h>
#include <stdio.h>
#include <string.h>
#include <sys/timeb.h>
