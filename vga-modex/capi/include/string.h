/* The host's string.h, with DOS's extra and far-pointer functions. */
#ifndef VGA_MODEX_STRING_H
#define VGA_MODEX_STRING_H
#include <vga_modex.h>
#include_next <string.h>

VGA_MODEX_BEGIN
char *strdup(const char *);
char *strupr(char *), *_strupr(char *), *_fstrupr(char *);
char *strlwr(char *), *_strlwr(char *), *_fstrlwr(char *);
char *strrev(char *), *_strrev(char *);
char *strset(char *, int), *strnset(char *, int, size_t);
int stricmp(const char *, const char *), _stricmp(const char *, const char *);
int strcmpi(const char *, const char *), _fstricmp(const char *, const char *);
int strnicmp(const char *, const char *, size_t), _strnicmp(const char *, const char *, size_t);
int strncmpi(const char *, const char *, size_t);
int memicmp(const void *, const void *, size_t);
char *stpcpy(char *, const char *);
void *_fmemcpy(void *, const void *, size_t), *_fmemmove(void *, const void *, size_t);
void *_fmemset(void *, int, size_t);
void movmem(const void *, void *, size_t);
void setmem(void *, size_t, int);
/* source segment and offset, destination segment and offset, count */
void movedata(unsigned, unsigned, unsigned, unsigned, size_t);
void _movedata(unsigned, unsigned, unsigned, unsigned, size_t);
VGA_MODEX_END

#define _strcmpi strcmpi
#define _strdup strdup
#define _fmemchr memchr
#define _fmemcmp memcmp
#define _fstrcat strcat
#define _fstrchr strchr
#define _fstrcmp strcmp
#define _fstrcpy strcpy
#define _fstrdup strdup
#define _fstrlen strlen
#define _fstrncat strncat
#define _fstrncmp strncmp
#define _fstrncpy strncpy
#define _fstrnicmp strnicmp
#define _fstrrchr strrchr
#define _fstrstr strstr
#define _fstrtok strtok

#endif
