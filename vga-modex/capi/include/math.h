/* The host's math.h, with Borland's constants. */
#ifndef VGA_MODEX_MATH_H
#define VGA_MODEX_MATH_H
#include <vga_modex.h>
#include_next <math.h>

#ifndef M_PI
#define M_E 2.71828182845904523536
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_SQRT2 1.41421356237309504880
#endif

VGA_MODEX_BEGIN
int abs(int) __THROW;
long labs(long) __THROW;
double atof(const char *) __THROW;
double hypot(double, double) __THROW;
VGA_MODEX_END

static __inline double pow10(double __power) { return pow(10, __power); }

#endif
