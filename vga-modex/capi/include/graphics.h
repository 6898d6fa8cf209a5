/* Borland's colour names, for programs that include this without drawing through the BGI. */
#include <conio.h>
