/* Mathematics, in the precision of a double. */
#ifndef VGA_MODEX_MATH_H
#define VGA_MODEX_MATH_H
#include <vga_modex.h>
#include <errno.h>

#define HUGE_VAL 1.7976931348623157e308
#ifndef M_PI
#define M_PI 3.14159265358979323846
#endif
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_1_SQRTPI 0.56418958354775628695
#define M_2_SQRTPI 1.12837916709551257390
#define M_E 2.71828182845904523536
#define M_LOG2E 1.44269504088896340736
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_SQRT2 1.41421356237309504880
#define M_SQRT_2 0.70710678118654752440
#define M_SQRT1_2 M_SQRT_2
#if defined __DJGPP__ && !defined PI
#define PI M_PI
#define PI2 M_PI_2
#endif

double sin(double), cos(double), tan(double), asin(double), acos(double), atan(double);
double atan2(double, double), sinh(double), cosh(double), tanh(double);
double exp(double), log(double), log10(double), log2(double), sqrt(double);
double pow(double, double), pow10(int), hypot(double, double), _hypot(double, double);
double floor(double), ceil(double), rint(double), round(double), trunc(double), fabs(double);
double fmod(double, double), ldexp(double, int), frexp(double, int *), modf(double, double *);
double poly(double, int, double *), atof(const char *);
int abs(int);
long labs(long);

/* The library calls the program's matherr, if it has one, when a result is no number. */
enum { DOMAIN = 1, SING, OVERFLOW, UNDERFLOW, TLOSS, PLOSS };
#pragma pack(push, 1)
struct exception { int type; char *name; double arg1, arg2, retval; };
#pragma pack(pop)
#define _exception exception

#ifndef __cplusplus
struct complex { double x, y; };
double cabs(struct complex), _cabs(struct complex);
#endif

/* sinf, sinl and the like. */
#define __OF_ONE(name) \
    static float name##f(float x) { return name(x); } \
    static long double name##l(long double x) { return name(x); }
#define __OF_TWO(name) \
    static float name##f(float x, float y) { return name(x, y); } \
    static long double name##l(long double x, long double y) { return name(x, y); }
__OF_ONE(sin) __OF_ONE(cos) __OF_ONE(tan) __OF_ONE(asin) __OF_ONE(acos) __OF_ONE(atan)
__OF_ONE(exp) __OF_ONE(log) __OF_ONE(log10) __OF_ONE(sqrt)
__OF_ONE(floor) __OF_ONE(ceil) __OF_ONE(round) __OF_ONE(fabs)
__OF_TWO(atan2) __OF_TWO(pow) __OF_TWO(fmod) __OF_TWO(hypot)

#endif
