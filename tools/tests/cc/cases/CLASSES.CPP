/* Classes as Borland C++ 3.1 had them: lifetimes, inheritance, overloads and templates. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Noisy {
    int id;
    Noisy(int n = 0) : id(n) { printf("+%d", id); }
    Noisy(const Noisy &other) : id(other.id + 10) { printf("+%d", id); }
    ~Noisy() { printf("-%d", id); }
};
struct Holder : Noisy { Noisy inner, pair[2]; Holder() : Noisy(1), inner(2) {} };
struct Last { ~Last() { puts("last"); } } last;
static int by_value(Noisy copy) { return copy.id; }
static void once() { static Noisy kept(9); }
struct Earlier { ~Earlier() { printf("earlier"); } } earlier;

static void lifetimes()
{
    printf("a ");
    { Holder whole; Holder copy = whole; }
    for (int i = 0; i < 3; i++) { Noisy turn(i); if (i == 0) continue; if (i == 1) break; }
    { Noisy left(5); goto out; }
out:
    { Noisy given(6); by_value(given); }
    delete[] new Noisy[2];
    once();
    once();
    printf(" %d\n", i);
}

class Shape {
protected:
    int size;
public:
    static int count;
    enum Kind { FLAT, SOLID };
    Shape(int s) : size(s) { count++; }
    virtual ~Shape() { count--; }
    virtual long area() const = 0;
    virtual const char *name() { return "shape"; }
    static Kind kind() { return SOLID; }
};
int Shape::count = 0;
struct Named { char letter; Named() { letter = 'n'; } virtual char initial() { return letter; } virtual ~Named() {} };
struct Square : Shape, Named {
    Square(int s) : Shape(s) {}
    long area() const { return (long)size * size; }
    char initial() { return 'a' + size % 26; }
    const char *name();
};
const char *Square::name() { return size > 100 ? "square" : Shape::name(); }

struct Top { int n; Top(int v = 1) : n(v) {} virtual int get() { return n; } };
struct Left : virtual Top { int l; Left() : Top(2), l(3) {} int get() { return n + l; } };
struct Right : virtual Top { int r; Right() : Top(4), r(5) {} };
struct Bottom : Left, Right { Bottom() : Top(70) {} };

static void inheritance()
{
    Square *square = new Square(300);
    Shape *shape = square;
    Named *named = square;
    printf("b %ld %s %c %d %d %d\n", shape->area(), shape->name(), named->initial(), Shape::count, Shape::kind(), (Square *)named == square);
    long (Shape::*measure)() const = &Shape::area;
    char Named::*field = &Named::letter;
    printf("c %ld %c %d %d\n", (shape->*measure)(), square->*field, sizeof(Shape), sizeof(Square));
    delete named;
    Bottom bottom;
    Right right, &part = bottom;
    printf("d %d %d %d\n", Shape::count, part.get(), right.get());
}

class Fixed {
    long raw;
public:
    Fixed(int whole = 0) : raw((long)whole << 8) {}
    Fixed(double real) : raw(real * 256) {}
    friend Fixed operator+(Fixed a, Fixed b) { a.raw += b.raw; return a; }
    Fixed operator-() const { Fixed r; r.raw = -raw; return r; }
    Fixed &operator*=(const Fixed &by) { raw = raw * by.raw >> 8; return *this; }
    Fixed &operator++() { raw += 256; return *this; }
    Fixed operator++(int) { Fixed old = *this; ++*this; return old; }
    int operator<(const Fixed &other) const { return raw < other.raw; }
    long operator()(int shift) const { return raw >> shift; }
};

class Text {
    char *bytes;
public:
    Text(const char *from = "") { bytes = strdup(from); }
    Text(const Text &from) { bytes = strdup(from.bytes); }
    ~Text() { *bytes = '?'; free(bytes); }
    Text &operator=(const Text &from) { char *old = bytes; bytes = strdup(from.bytes); free(old); return *this; }
    Text operator+(const Text &more) const { char all[40]; strcpy(all, bytes); return strcat(all, more.bytes); }
    char &operator[](int index) { return bytes[index]; }
    operator const char *() const { return bytes; }
};
struct Entry { Text key; int value; };
struct Handle { Entry *to; Entry *operator->() { return to; } };
struct Pooled {
    static char pool[8];
    char tag;
    void *operator new(size_t size) { return pool + size; }
    void operator delete(void *) { pool[0] = 'd'; }
};
char Pooled::pool[8];

char pick(char) { return 'c'; }
char pick(int) { return 'i'; }
char pick(unsigned) { return 'u'; }
char pick(long) { return 'l'; }
char pick(double) { return 'd'; }
char pick(const char *, int = 3) { return 's'; }
char pick(void *) { return 'v'; }

static void overloads()
{
    Fixed f = 1.5, g(2);
    f *= g + 1;
    g++;
    printf("e %ld %ld %d\n", f(0), (-g)(8), g < f);
    Entry first, second;
    first.key = Text("ab") + Text("cd") + Text("ef");
    first.value = 7;
    second = first;
    first.key[0] = 'X';
    Handle handle = { &second };
    printf("f %s %s %d\n", (const char *)first.key, (const char *)handle->key, handle->value + strlen(first.key));
    printf("g %c%c%c%c%c%c%c%c\n", pick('a'), pick((short)1), pick(0x8000), pick(40000), pick(1.0f), pick("s"), pick(&f), pick(Shape::FLAT));
    Pooled *pooled = new Pooled;
    delete pooled;
    printf("h %d %c\n", (int)((char *)pooled - Pooled::pool), Pooled::pool[0]);
}

template <class T> T larger(T a, T b) { return a < b ? b : a; }
char *larger(char *a, char *b) { return strcmp(a, b) < 0 ? b : a; }
template <class T> void exchange(T &a, T &b) { T old = a; a = b; b = old; }
template <class T, int ROOM> class Stack {
    T items[ROOM];
    int used;
public:
    static int made;
    Stack();
    void push(const T &item) { items[used++] = item; }
    T pop();
};
template <class T, int ROOM> int Stack<T, ROOM>::made = 0;
template <class T, int ROOM> Stack<T, ROOM>::Stack() : used(0) { made++; }
template <class T, int ROOM> T Stack<T, ROOM>::pop() { return items[--used]; }
template <class T> struct Link { T value; Link<T> *next; Link(T v, Link<T> *n) : value(v), next(n) {} };
template <class T> T total(Link<T> *list) { return list ? list->value + total(list->next) : 0; }

static void templates()
{
    Stack<long, 3> longs, spare;
    Stack<Text, 2> texts;
    long a = 70000L, b = 2;
    exchange(a, b);
    longs.push(larger(a, b));
    texts.push(larger("pear", "apple"));
    Text top = texts.pop();
    printf("i %ld %s %d %d %d\n", longs.pop(), (const char *)top, Stack<long, 3>::made, sizeof longs, total(new Link<int>(3, new Link<int>(4, 0))));
}

int main()
{
    lifetimes();
    inheritance();
    overloads();
    templates();
    return 0;
}
