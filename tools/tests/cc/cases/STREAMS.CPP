/* Streams as Borland C++ 3.1 had them: formats, states, files and strings. */
#include <fstream.h>
#include <iomanip.h>
#include <strstrea.h>

struct Point { int x, y; };
ostream &operator<<(ostream &to, const Point &at) { return to << '(' << at.x << ',' << at.y << ')'; }
istream &operator>>(istream &from, Point &at) { return from >> at.x >> at.y; }
ostream &bar(ostream &to) { return to << '|'; }

static void integers()
{
    cout << "a " << -5 << ' ' << 40000U << ' ' << -70000L << ' ' << (short)-3 << ' ' << (unsigned char)65 << endl;
    cout << "b " << hex << -1 << ' ' << -1L << ' ' << 255 << oct << ' ' << 8 << dec << ' ' << 8 << endl;
    cout << "c " << setw(6) << 42 << bar << setw(4) << "ab" << bar << setw(3) << 'c' << bar << 1 << endl;
    cout << "d " << setfill('*') << setiosflags(ios::left) << setw(5) << -42 << resetiosflags(ios::left);
    cout.setf(ios::internal, ios::adjustfield);
    cout << setw(6) << -42 << setfill(' ') << endl;
    long old = cout.setf(ios::showbase | ios::uppercase | ios::showpos);
    cout << "e " << hex << 255 << ' ' << 0 << ' ' << oct << 8 << ' ' << 0 << ' ' << setbase(10) << 7 << ' ' << 0 << ' ' << 7U << endl;
    cout.flags(old);
    cout << "f " << (void far *)0x12340056L << ' ' << cout.precision() << ' ' << cout.width() << endl;
}

static void reals(const char *label)
{
    static double values[] = { 0, 1, -2.5, 3.14159265, 123.456, 1234.56789, 12345678.9, 1e8, 1e9, 1e10, 0.001234567, 0.0001234, 0.00001234 };
    cout << label;
    for (int i = 0; i < 13; i++) cout << ' ' << values[i];
    cout << ' ' << 0.1f << endl;
}

static void state(const char *label, ios &stream) { cout << label << ' ' << (stream.rdstate() & 7) << ' ' << !stream << endl; }

static void reading()
{
    char word[20], c;
    int a, b, d;
    long big;
    double real;
    Point at;
    istrstream from("12 0x1F 017 -70000 2.5e1 word  z 3 4\nsecond line\nabcdefgh;rest\nx 9");
    from >> a >> b >> d >> big >> real >> word >> c >> at;
    cout << "m " << a << ' ' << b << ' ' << d << ' ' << big << ' ' << real << ' ' << word << c << at << endl;
    from.ignore(80, '\n');
    from.getline(word, 20);
    cout << "n " << word << from.gcount() << endl;
    from.getline(word, 4);
    cout << "o " << word << (char)from.peek() << from.good() << endl;
    from.get(word, 20, ';').get(c);
    from.putback(c);
    cout << "p " << word << c;
    from >> setw(3) >> word;
    cout << word << endl;
    from.ignore(80, '\n') >> a;
    state("q", from);
    from.clear();
    from >> c >> ws >> a;
    state("r", from);
    from >> a;
    state("s", from);
    cout << "t " << a << endl;
}

static void files()
{
    char text[20];
    {
        ofstream out("SCRATCH.TXT");
        out << "one\ntwo " << 2 << endl;
        cout << "u " << out.tellp() << endl;
    }
    ofstream more("SCRATCH.TXT", ios::app);
    more << "three";
    more.close();
    ifstream in("SCRATCH.TXT");
    cout << "v";
    while (in.getline(text, 20)) cout << bar << text << in.eof();
    cout << endl;
    state("w", in);
    in.close();
    in.open("SCRATCH.TXT", ios::in | ios::binary);
    state("x", in);
    in.seekg(-3, ios::end).read(text, 10);
    cout << "y " << in.gcount() << endl;
    state("z", in);
    in.close();
    fstream both("SCRATCH.TXT", ios::in | ios::out | ios::binary);
    both.seekp(1);
    both.put('N').write("E", 1);
    both.seekg(0);
    both >> text;
    cout << "A " << text << endl;
    ifstream missing("MISSING.TXT");
    ofstream kept("SCRATCH.TXT", ios::noreplace), absent("MISSING.TXT", ios::nocreate);
    cout << "B " << !missing << !kept << !absent << endl;
}

int main()
{
    integers();
    reals("g");
    cout << setprecision(6);
    reals("G");
    cout << setprecision(2);
    reals("h");
    cout.setf(ios::showpoint);
    reals("i");
    cout.setf(ios::fixed, ios::floatfield);
    reals("j");
    cout.unsetf(ios::showpoint);
    reals("k");
    cout.setf(ios::scientific, ios::floatfield);
    reals("l");
    cout << resetiosflags(ios::floatfield) << setprecision(0);
    reals("L");
    reading();
    files();
    char room[8];
    ostrstream fixed(room, sizeof room), growing;
    fixed << 12 << "ab" << ends;
    cout << "C " << room << fixed.pcount() << endl;
    fixed << "too long";
    cout << "D " << fixed.fail() << endl;
    for (int i = 0; i < 30; i++) growing << i;
    growing << ends;
    cout << "E " << growing.str() << endl;
    return 0;
}
