/* Borland's order of evaluation, where C leaves it open. */
#include <stdio.h>

int next, table[8], *at;
int count(void) { return ++next; }
long wide(void) { return ++next; }
void three(char *label, int a, int b, int c) { printf("%s %d %d %d\n", label, a, b, c); }
void pascal ordered(int a, int b) { three("pascal", a, b, 0); }

int main(void)
{
    int n, m, digits[4] = { 1, 2, 3, 4 };
    long l;
    next = 0; three("arguments", count(), count(), count());
    next = 0; ordered(count(), count());
    n = 0; three("steps", n++, n++, n);
    next = 0; n = count() - count(); three("minus", n, 0, 0);
    next = 0; n = count() + count() * 256; three("low first", n, 0, 0);
    next = 0; n = count() | count() << 8; three("low shifted", n, 0, 0);
    next = 0; n = count() << 8 | count(); three("high first", n, 0, 0);
    next = 0; n = count() * 256 + count(); three("high times", n, 0, 0);
    next = 0; n = count() + (count() + count() * 10) * 10; three("nested", n, 0, 0);
    next = 4; n = count() * 100 / count(); three("divide", n, 0, 0);
    next = 0; l = wide() - wide(); three("long minus", (int)l, 0, 0);
    next = 0; l = wide() + (wide() << 8); three("long plus", (int)l, 0, 0);
    next = 1; l = wide() * 100 / wide(); three("long divide", (int)l, 0, 0);
    next = 0; n = count() < count(); three("less", n, 0, 0);
    next = 0; n = next + count(); three("read", n, 0, 0);
    next = 5; next += count(); three("update", next, 0, 0);
    next = 0; table[count()] = count(); three("store", table[1], table[2], 0);
    n = 3; table[n] = n++; three("index", table[3], table[4], n);
    n = 5; table[n++] = n; three("index first", table[5], table[6], n);
    n = 2; m = n++ + n++; three("twice", m, n, 0);
    n = 2; m = ++n * ++n; three("before", m, n, 0);
    n = 2; m = n-- - --n; three("mixed", m, n, 0);
    n = 7; n = ++n % 4; m = 7; m = m++ % 4; three("cycle", n, m, 0);
    at = digits; n = *at++ + *at++ * 10; three("pointer", n, (int)(at - digits), 0);
    n = 1; m = 2; n ^= m ^= n ^= m; three("swap", n, m, 0);
    return 0;
}
