/* Classes of characters. Only ASCII has any. */
#ifndef VGA_MODEX_CTYPE_H
#define VGA_MODEX_CTYPE_H
#include <vga_modex.h>

int isalnum(int), isalpha(int), isascii(int), __isascii(int), iscntrl(int), isdigit(int), isgraph(int);
int islower(int), isprint(int), ispunct(int), isspace(int), isupper(int), isxdigit(int);
int toascii(int), __toascii(int), tolower(int), toupper(int);

#define _tolower(letter) ((letter) - 'A' + 'a')
#define _toupper(letter) ((letter) - 'a' + 'A')

#endif
