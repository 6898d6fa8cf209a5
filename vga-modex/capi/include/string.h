/* Strings. */
#ifndef VGA_MODEX_STRING_H
#define VGA_MODEX_STRING_H
#include <vga_modex.h>
#include <mem.h>

/* Those that have a form for far pointers, such as _fstrlen. */
#define __STRINGS(prefix, reach) \
    size_t prefix##len(const char reach *); \
    char reach *prefix##cpy(char reach *, const char reach *); \
    char reach *prefix##ncpy(char reach *, const char reach *, size_t); \
    char reach *prefix##cat(char reach *, const char reach *); \
    char reach *prefix##ncat(char reach *, const char reach *, size_t); \
    char reach *prefix##dup(const char reach *); \
    int prefix##cmp(const char reach *, const char reach *); \
    int prefix##ncmp(const char reach *, const char reach *, size_t); \
    int prefix##icmp(const char reach *, const char reach *); \
    int prefix##nicmp(const char reach *, const char reach *, size_t); \
    char reach *prefix##chr(const char reach *, int); \
    char reach *prefix##rchr(const char reach *, int); \
    char reach *prefix##str(const char reach *, const char reach *); \
    size_t prefix##spn(const char reach *, const char reach *); \
    size_t prefix##cspn(const char reach *, const char reach *); \
    char reach *prefix##pbrk(const char reach *, const char reach *); \
    char reach *prefix##tok(char reach *, const char reach *); \
    char reach *prefix##upr(char reach *); \
    char reach *prefix##lwr(char reach *); \
    char reach *prefix##rev(char reach *); \
    char reach *prefix##set(char reach *, int); \
    char reach *prefix##nset(char reach *, int, size_t);
__STRINGS(str, )
__STRINGS(_fstr, __far)

char *stpcpy(char *, const char *), *_strdup(const char *);
char *_strupr(char *), *_strlwr(char *), *_strrev(char *), *_strset(char *, int), *_strnset(char *, int, size_t);
int _stricmp(const char *, const char *), strcasecmp(const char *, const char *);
int strcmpi(const char *, const char *), _strcmpi(const char *, const char *);
int _strnicmp(const char *, const char *, size_t), strncasecmp(const char *, const char *, size_t);
int strncmpi(const char *, const char *, size_t), strcoll(const char *, const char *);
size_t strxfrm(char *, const char *, size_t);
char *strerror(int), *_strerror(const char *);

#endif
