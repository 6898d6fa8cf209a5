/* Where the compilers' libraries differ from today's, and from each other.
   LIBC.borland and LIBC.microsoft are what Borland C++ 3.1 and Microsoft C 7 made of it in DOSBox. */
#include <ctype.h>
#include <dos.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <limits.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>
#include <sys/stat.h>
#include <time.h>

FILE *out;
char text[300], other[100];

void say(char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(out, format, arguments);
    va_end(arguments);
    fputc('\n', out);
}

void printing(void)
{
    int count;
    say("p1 %d %u %x %X %o %ld %lu %lx", -1, -1, -1, 0xAB, 8, -1L, -1L, 0x12345678L);
    say("p2 [%5d] [%-5d] [%05d] [%+d] [% d] [%.3d] [%05.3d] [%.0d] [%-05d]", 42, 42, -42, 42, 42, 7, 7, 0, 3);
    say("p3 [%#x] [%#o] [%#x] [%#06x] [%*d] [%*d] [%.*d] [%+u] [%hd]", 255, 8, 0, 26, 4, 1, -4, 1, 3, 1, 5, -2);
    say("p4 [%5s] [%-5s] [%.2s] [%05s] [%3c] [%03c] [%s] [%%]", "ab", "ab", "abc", "ab", 'x', 'x', (char *)0);
    say("p5 %f %e %g %E %G", 3.14159265, 31415.9265, 31415.9265, 1e-10, 1e-10);
    say("p6 %.0f %.0f %.0f %.0f %.1f %.2f", 0.5, 1.5, 2.5, 3.5, 0.25, 0.125);
    say("p7 %g %g %g %g %g %g %g", 0.0, 100000.0, 1000000.0, 0.0001, 0.00001, 123456789.0, 1.5);
    say("p8 %.14f %f %.12g", atof("0.1"), (double)1000000000L, atof("1") / 3);
    say("p9 [%8.2f] [%-8.2f] [%08.2f] [%+.1f] [%#.0f] [%#g] [%.0e]", -1.5, 1.5, -1.5, atof("1"), atof("2"), atof("2"), atof("25"));
    say("p10 %f %.1f %e %g %Lf %.0f", -0.0000001, -0.04, 0.0, atof("1e100"), (long double)2.5, 0.4);
    say("p11 100%loaded %d", 8L, 5);
    say("p12 %y %d", 5);
    say("p13 %5%|%d", 5);
    say("p14 %d", sprintf(text, "abc%n%d", &count, 1234) * 10);
    say("p15 %d %s %s", count, itoa(-1, text, 16), itoa(-35, other, 36));
    say("p16 %s %s", gcvt(1234.5678, 6, text), gcvt(100.0, 5, other));
    say("p17 %s %s", gcvt(0.00123, 3, text), gcvt(1e10, 4, other));
    say("p19 %s %s", gcvt(0.5, 3, text), gcvt(0.05, 3, other));
    say("p18 50%");
}

void scanning(void)
{
    int a = 0, b = 0, c = 0, n;
    long l = 0;
    float f = 0;
    double d = 0;
    char *end;
    n = sscanf("12 0x1F 017", "%d %i %i", &a, &b, &c);
    say("s1 %d %d %d %d", n, a, b, c);
    n = sscanf("70000,abc def", "%d,%2s%[^e]", &a, text, other);
    say("s2 %d %d %s [%s]", n, a, text, other);
    n = sscanf("1.5e2x -.25 99999", "%fx%lf%ld", &f, &d, &l);
    say("s3 %d %g %g %ld", n, f, d, l);
    say("s4 %d %d %d %d", sscanf("", "%d", &a), sscanf("  ", "%d", &a), sscanf("x", "%d", &a), sscanf("1", "%d%d", &a, &b));
    n = sscanf("12345 6", "%2d%*1d%d%n", &a, &b, &c);
    say("s5 %d %d %d %d", n, a, b, c);
    say("s6 %d %d %ld %d %g %g", atoi(" -12x"), atoi("70000"), atol("5000000000"), atoi("+ 3"), atof("1e3x"), atof(".5"));
    errno = 0;
    l = strtol("99999999999z", &end, 10);
    say("s7 %ld %d", l, errno == ERANGE);
    l = strtol(" 0x1fg", &end, 0);
    say("s8 %ld %s %lu", l, end, strtoul("777", 0, 8));
    d = strtod("12.5e1x", &end);
    say("s9 %g [%s]", d, end);
}

void strings(void)
{
    say("t1 %d %d %d %d", strcmp("a", "d"), strcmp("d", "a"), strcmp("a", ""), strcmp("\x80", "a"));
    say("t2 %d %d %d", strncmp("a", "d", 2), memcmp("a", "d", 1), memcmp("\x80", "a", 1));
    say("t3 %d %d %d", stricmp("a", "D"), stricmp("_", "a"), strnicmp("a", "D", 1));
    say("t4 %d %d %d %d %d", isalpha('a'), isalpha('A'), isdigit('1'), isspace(' '), isupper('A'));
    say("t5 %d %d %d %d %d %d", isalnum('1'), islower('a'), ispunct('.'), iscntrl(1), isxdigit('1'), isxdigit('a'));
    say("t6 %d %d %d %d %d", isprint('a'), isprint(' '), isgraph('a'), isalpha(200), isspace('\n'));
    say("t7 %d %d %d %d", toupper(0x161), toupper(-1), tolower(0x141), toupper(200));
    strcpy(text, ",a,,b");
    say("t8 %s", strtok(text, ","));
    say("t9 %s", strtok(0, ","));
    say("t10 %d %d %d", !strtok(0, ","), !strstr("abc", ""), !malloc(0));
    say("t11 %s|", strerror(ENOENT));
}

void files(void)
{
    FILE *file = fopen("T.TMP", "w");
    int handle, a, b;
    long at;
    struct stat about;
    a = fputs("ab\n", file);
    b = fprintf(file, "c\rd\n\x1Az");
    at = ftell(file);
    say("f1 %d %d %ld", a, b, at);
    fclose(file);
    stat("T.TMP", &about);
    file = fopen("T.TMP", "r");
    fgets(text, 20, file);
    say("f2 %ld %d", (long)about.st_size, (int)strlen(text));
    a = fread(text, 1, 20, file);
    say("f3 %d %d %d", a, feof(file), ferror(file));
    say("f4 %d", fputc('x', file));
    say("f5 %d", ferror(file));
    fclose(file);
    handle = open("T.TMP", O_RDONLY);
    a = read(handle, text, 3);
    say("f6 %d %d %ld", a, text[a - 1], tell(handle));
    a = read(handle, text, 20);
    say("f7 %d %d", a, read(handle, text, 20));
    close(handle);
    file = fopen("T.TMP", "wb");
    fputs("end\r\n\x1A", file);
    fclose(file);
    file = fopen("T.TMP", "a");
    fputs("more\n", file);
    fclose(file);
    stat("T.TMP", &about);
    say("f8 %ld", (long)about.st_size);
    file = fopen("T.TMP", "r+b");
    fseek(file, 20L, SEEK_SET);
    putw(0x4142, file);
    say("f9 %ld", ftell(file));
    rewind(file);
    a = getc(file);
    ungetc('q', file);
    at = ftell(file);
    say("f10 %c %ld %c", a, at, getc(file));
    fseek(file, 0L, SEEK_END);
    say("f11 %d", feof(file));
    a = fread(text, 4, 2, file);
    say("f12 %d %d", a, !!feof(file));
    fclose(file);
    handle = open("T.TMP", O_WRONLY | O_TRUNC);
    a = write(handle, "a\nb\n", 4);
    say("f13 %d %ld", a, filelength(handle));
    close(handle);
    errno = 0;
    file = fopen("NONE.TMP", "r");
    say("f14 %d %d", !file, errno == ENOENT);
    a = close(17);
    say("f15 %d %d", a, errno == EBADF);
    say("f16 %d %d", remove("T.TMP"), access("NONE.TMP", 0));
}

int by_tens(const void *one, const void *other)
{
    return *(int *)one / 10 - *(int *)other / 10;
}

jmp_buf back;
void on_signal(int number)
{
    longjmp(back, number == SIGINT ? 7 : 0);
}

int matherr(struct exception *error)
{
    say("m %s %d %g", error->name, error->type, error->arg1);
    error->retval = 5;
    return error->arg1 != -1;
}

void numbers(void)
{
    int i, list[12];
    double whole;
    div_t both;
    for (i = 0; i < 3; i++) list[i] = rand();
    say("n1 %d %d %d %ld", list[0], list[1], list[2], (long)RAND_MAX);
    srand(1234);
    for (i = 0; i < 3; i++) list[i] = rand();
    say("n2 %d %d %d", list[0], list[1], list[2]);
    both = div(-7, 2);
    say("n3 %d %d %d %ld", both.quot, both.rem, abs(-3), ldiv(100000L, 7L).rem);
    say("n4 %.10f %.10f %.10f %g %g", sin(1), atan2(1, -1), pow(2, 0.5), fmod(-7, 2), ceil(-1.5));
    say("n5 %g %g %g", frexp(12, &i), modf(-2.25, &whole), ldexp(3, 4));
    say("n6 %d %g %g", i, whole, pow(-2, 3));
    errno = 0;
    whole = sqrt(-1);
    say("n7 %d", errno == EDOM);
    whole = log(0);
    say("n10 %g", whole);
    signal(SIGINT, on_signal);
    if ((i = setjmp(back)) == 0) raise(SIGINT);
    say("n8 %d", i);
    for (i = 0; i < 12; i++) list[i] = i * 37 % 100;
    qsort(list, 12, sizeof *list, by_tens);
    for (i = 0; i < 12; i++) text[i] = '0' + list[i] / 10;
    say("n9 %.12s", text);
}

void calendar(void)
{
    struct tm day;
    memset(&day, 0, sizeof day);
    day.tm_year = 94; day.tm_mon = 1; day.tm_mday = 33; day.tm_hour = 15; day.tm_min = 4;
    mktime(&day);
    say("c1 %d %d %d %d %.24s", day.tm_mon, day.tm_mday, day.tm_wday, day.tm_yday, asctime(&day));
    strftime(text, 200, "%a %A %b %B %d %H %I %j %m %M %p %S %U %w %y %Y %%", &day);
    say("c2 %s", text);
    strftime(text, 200, "%c|%x|%X", &day);
    say("c3 %s", text);
    say("c4 %g %d %d %d", (double)CLOCKS_PER_SEC, (int)sizeof(time_t), (int)sizeof(size_t), (int)sizeof(long double));
}

int main(void)
{
    out = fopen("LIBC.OUT", "w");
    printing();
    scanning();
    strings();
    files();
    numbers();
    calendar();
    return fclose(out);
}
