/* Where Borland does not widen: two chars meet as a char, and a constant takes the other's type. */
#include <stdio.h>

char c = -76, d = 3;
unsigned char b = 180;
int i = -301;
long l = -5;
const unsigned THREE = 3;

char kind(char) { return 'c'; }
char kind(unsigned char) { return 'b'; }
char kind(int) { return 'i'; }

int main()
{
    printf("equal %d %d %d %d\n", c == b, (int)c == b, (c | 4) == b, b == '\xB4');
    printf("mixed %d %d\n", c ^ (b | b), i ? c : b);
    printf("kinds %c%c%c%c%c\n", kind(c ^ d), kind(c & b), kind(b & 1), kind(i ? c : b), kind(c + d));
    printf("less %d %d %d %d %d\n", i < sizeof(long), i < THREE, i < 32768U, c < 128U, l < 3UL);
    printf("constants %d %d\n", -1 < sizeof(long), !65536L);
    return 0;
}
