/* Why a call failed. Borland's numbers are DOS's own. */
#ifndef VGA_MODEX_ERRNO_H
#define VGA_MODEX_ERRNO_H

extern int errno, _doserrno;

#define EZERO 0
#define ENOENT 2
#define EFAULT 14
#define ENFILE 23
#define ENOTTY 25
#define ETXTBSY 26
#define EFBIG 27
#define ENOSPC 28
#define ESPIPE 29
#define EROFS 30
#define EMLINK 31
#define EPIPE 32
#define EDOM 33
#define ERANGE 34
#define EDEADLOCK 36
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
#define EINVDAT 13
#define EINVDRV 15
#define ENODEV 15
#define ECURDIR 16
#define ENOTSAM 17
#define ENMFILE 18
#define EINVAL 19
#define E2BIG 20
#define ENOEXEC 21
#define EXDEV 22
#define ECHILD 24
#define EEXIST 35
#define EPERM 37
#define ESRCH 38
#define EINTR 39
#define EIO 40
#define ENXIO 41
#define EAGAIN 42
#define ENOTBLK 43
#define EBUSY 44
#define ENOTDIR 45
#define EISDIR 46
#define EUCLEAN 47
#else
#define EPERM 1
#define ESRCH 3
#define EINTR 4
#define EIO 5
#define ENXIO 6
#define E2BIG 7
#define ENOEXEC 8
#define EBADF 9
#define ECHILD 10
#define EAGAIN 11
#define ENOMEM 12
#define EACCES 13
#define ENOTBLK 15
#define EBUSY 16
#define EEXIST 17
#define EXDEV 18
#define ENODEV 19
#define ENOTDIR 20
#define EISDIR 21
#define EINVAL 22
#define EMFILE 24
#define EUCLEAN 35
#endif

#endif
