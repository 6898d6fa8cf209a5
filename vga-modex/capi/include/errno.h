/* Why a call failed. Borland's numbers are DOS's own. */
#ifndef VGA_MODEX_ERRNO_H
#define VGA_MODEX_ERRNO_H

extern int errno, _doserrno;

#define EZERO 0
#define ENOENT 2
#define EDOM 33
#define ERANGE 34
#ifdef __TURBOC__
#define EINVFNC 1
#define ENOFILE 2
#define ENOPATH 3
#define EMFILE 4
#define EACCES 5
#define EBADF 6
#define ECONTR 7
#define ENOMEM 8
#define EINVMEM 9
#define EINVENV 10
#define EINVFMT 11
#define EINVACC 12
#define ENODEV 15
#define ENMFILE 18
#define EINVAL 19
#define E2BIG 20
#define ENOEXEC 21
#define EXDEV 22
#define EEXIST 35
#else
#define E2BIG 7
#define ENOEXEC 8
#define EBADF 9
#define ENOMEM 12
#define EACCES 13
#define EEXIST 17
#define EXDEV 18
#define ENODEV 19
#define EINVAL 22
#define EMFILE 24
#endif
/* These never happen. */
#define EINTR 100
#define EIO 101
#define EAGAIN 102
#define ENOSPC 103
#define ENOTDIR 104
#define EISDIR 105
#define EPERM 106

#endif
