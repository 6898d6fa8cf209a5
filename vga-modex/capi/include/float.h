/* The ranges of floating-point numbers, and the coprocessor's control word. */
#ifndef VGA_MODEX_FLOAT_H
#define VGA_MODEX_FLOAT_H

#define FLT_RADIX 2
#define FLT_ROUNDS 1
#define FLT_DIG 6
#define FLT_MANT_DIG 24
#define FLT_EPSILON 1.19209290e-7f
#define FLT_MIN 1.17549435e-38f
#define FLT_MAX 3.40282347e38f
#define FLT_MIN_EXP (-125)
#define FLT_MAX_EXP 128
#define FLT_MIN_10_EXP (-37)
#define FLT_MAX_10_EXP 38
#define DBL_DIG 15
#define DBL_MANT_DIG 53
#define DBL_EPSILON 2.2204460492503131e-16
#define DBL_MIN 2.2250738585072014e-308
#define DBL_MAX 1.7976931348623157e308
#define DBL_MIN_EXP (-1021)
#define DBL_MAX_EXP 1024
#define DBL_MIN_10_EXP (-307)
#define DBL_MAX_10_EXP 308
/* A long double has its own size, and a double's precision. */
#define LDBL_DIG DBL_DIG
#define LDBL_MANT_DIG DBL_MANT_DIG
#define LDBL_EPSILON DBL_EPSILON
#define LDBL_MIN DBL_MIN
#define LDBL_MAX DBL_MAX

enum {
    MCW_EM = 0x003F, EM_INVALID = 0x01, EM_DENORMAL = 0x02, EM_ZERODIVIDE = 0x04, EM_OVERFLOW = 0x08,
    EM_UNDERFLOW = 0x10, EM_INEXACT = 0x20,
    MCW_PC = 0x0300, PC_24 = 0x0000, PC_53 = 0x0200, PC_64 = 0x0300,
    MCW_RC = 0x0C00, RC_NEAR = 0x0000, RC_DOWN = 0x0400, RC_UP = 0x0800, RC_CHOP = 0x0C00,
    MCW_IC = 0x1000, IC_AFFINE = 0x1000, IC_PROJECTIVE = 0x0000, CW_DEFAULT = 0x1330
};

unsigned _control87(unsigned, unsigned), _status87(void), _clear87(void);
void _fpreset(void);

#endif
