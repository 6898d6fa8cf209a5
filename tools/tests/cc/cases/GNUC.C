/* C99 and GNU C, as ports may have gained them. The results are from gcc. */
#ifdef __MSDOS__
#include <pc.h> /* This shows that it is for DJGPP. */
#endif
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define LARGER(a, b) ({ __typeof__(a) first = (a), second = (b); first > second ? first : second; })
#define KIND(value) _Generic((value), int: 'i', double: 'd', char *: 's', default: '?')
#define SAY(format, ...) printf(format "\n", ##__VA_ARGS__)

struct point { int x, y; };
struct shape { struct point corners[2]; union { int radius; char letter; }; bool is_shown; };
struct __attribute__((packed)) header { char kind; int32_t length; };
enum __attribute__((packed)) way { UP, DOWN };
struct list { int count; short items[]; };
_Static_assert(sizeof(struct header) == 5, "a header is packed");

static struct shape box = { .corners[1] = { .y = 4 }, .radius = 'r', true };
static const char grades[8] = { [1 ... 3] = 'a', [6] = 'z', 'y' };
static struct list primes = { 2, { 3, 5 } };

static inline __attribute__((always_inline)) int area(struct point size) { return size.x * size.y; }
static void stop(void) __attribute__((noreturn, unused));
static int sum(int count, const int values[static restrict count])
{
    int total = 0;
    for (int i = 0; i < count; i++) total += values[i];
    return total;
}

static int squares(int count)
{
    int table[count];
    for (int i = 0; i < count; i++) table[i] = i * i;
    return sum(count, table) + sizeof table;
}

static char sort_of(int code)
{
    switch (code) {
    case '0' ... '9': code = 'a'; __attribute__((fallthrough));
    case 'a': return code;
    default: { int other = '-'; return other; }
    }
}

int main(void)
{
    int n = 0, total = 0;
    SAY("designated %d %c %d %c%c%c %d", box.corners[1].y, box.letter, box.is_shown, grades[2], grades[6], grades[7], primes.items[1]);
    SAY("literals %d %d %g %d", area((struct point){ 3, 4 }), sum(3, (int[]){ 1, 2, 3 }), 0x1.8p1, 0b101);
    for (int turn = 0; turn < 3; turn++) total += squares(turn + 2);
    SAY("varying %d", total);
    int larger = LARGER(n++, -5);
    SAY("expressions %d %d %d %c%c%c", larger, n ?: 7, (n - 1) ?: 7, KIND(n), KIND(1.5), KIND("a"));
    long long wide = 1LL << 40;
    bool is_set = wide;
    SAY("wide %lld %llx %d %d", wide / 3, (unsigned long long)-wide >> 4, is_set, (int)sizeof(enum way));
    __extension__ unsigned long long twice = 2 * wide;
    SAY("words %s %c%c %d %d %d", __func__, sort_of('5'), sort_of('x'), __builtin_expect(twice > 0, 1) ? (int)__builtin_strlen("abc") : 0,
        (int)offsetof(struct shape, corners[1].y), (int)_Alignof(short));
    unsigned low = 0x12345678, carry;
    __asm__ __volatile__("roll %b1, %0" : "+r"(low) : "c"(8) : "cc");
    __asm__("addl %[step], %[sum]" : [sum] "+m"(total) : [step] "ri"(1000));
    __asm__("movl %1, %0; incl %0" : "=a"(carry) : "m"(box.corners[1].y));
    SAY("assembly %x %d %u", low, total, carry);
    return 0;
}
