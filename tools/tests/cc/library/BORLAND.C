/* Borland's own additions. BORLAND.expected is what Borland C++ 3.1 made of it in DOSBox. */
#include <alloc.h>
#include <bios.h>
#include <conio.h>
#include <dir.h>
#include <dos.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys\stat.h>

FILE *out;
union REGS r;
char text[100];

void mode(int number)
{
    r.x.ax = number;
    int86(0x10, &r, &r);
}

void describe(char *name)
{
    struct text_info it;
    gettextinfo(&it);
    fprintf(out, "%s %d,%d-%d,%d %x mode %d %dx%d at %d,%d\n", name, it.winleft, it.wintop, it.winright,
        it.winbottom, it.attribute, it.currmode, it.screenwidth, it.screenheight, it.curx, it.cury);
}

void row(char *name, int y)
{
    int x;
    fputs(name, out);
    for (x = 0; x < 8; x++) fprintf(out, " %04x", peek(0xB800, y * 160 + x * 2));
    fputc('\n', out);
}

int brightest(int count)
{
    int most = 0;
    while (count--) most = max(most, peekb(0xA000, count));
    return most;
}

void screen(void)
{
    textmode(C80);
    textcolor(12); textbackground(13); clrscr(); cprintf("a\tb\bc\nd"); row("c1", 0); row("c2", 1); describe("c3");
    printf("e"); describe("c4"); row("c5", 1);
    textattr(0x9F); textcolor(2); describe("c6");
    textattr(0x9F); textbackground(2); lowvideo(); describe("c7");
    window(2, 2, 4, 3); gotoxy(4, 1); cputs("123456"); row("c8", 1); row("c9", 2); describe("c10");
    window(0, 0, 9, 9); window(5, 5, 81, 9); describe("c11");
    textmode(C40); describe("c12");
    textmode(C80); textmode(LASTMODE); describe("c13");
    textmode(C4350); describe("c14");
    textmode(C80); describe("c15");
    mode(0x13); gotoxy(50, 2); fprintf(out, "g1 %d\n", wherey());
    mode(0x13); directvideo = 0; textcolor(9); putch('#'); fprintf(out, "g2 %d\n", brightest(2560));
    textattr(5); clrscr(); fprintf(out, "g3 %d\n", peekb(0xA000, 3000));
    mode(3);
}

void memory(void)
{
    char *a = malloc(1), *b = malloc(12), *c = malloc(13), *d = malloc(1);
    unsigned segment;
    fprintf(out, "m1 %u %u %u %u\n", FP_OFF(a), FP_SEG(b) - FP_SEG(a), FP_SEG(c) - FP_SEG(b), FP_SEG(d) - FP_SEG(c));
    free(c);
    fprintf(out, "m2 %d %d %d\n", malloc(13) == c, !farmalloc(700000L), !calloc(1000, 100));
    fprintf(out, "m3 %d %d %d\n", realloc(d, 5000) == d, !malloc(65535u), heapcheck());
    fprintf(out, "m4 %d\n", allocmem(10, &segment));
    fprintf(out, "m5 %d %p\n", freemem(segment), MK_FP(0xA000, 0x12));
    text[0] = 1; text[1] = 2; text[2] = 3;
    r.x.ax = 0x1012; r.x.bx = 5; r.x.cx = 1; r.x.dx = 0;
    movedata(FP_SEG(text), FP_OFF(text), FP_SEG(d) + 1, 0, 3);
    segment = FP_SEG(d) + 1;
    _ES = segment;
    int86(0x10, &r, &r);
    outportb(0x3C7, 5);
    fprintf(out, "m6 %d\n", inportb(0x3C9));
    srand(5);
    fprintf(out, "m7 %d\n", random(100));
    fprintf(out, "m8 %u\n", random(64000));
}

void tries(char *name, int handle)
{
    int wrote = write(handle, "x", 1);
    lseek(handle, 0L, SEEK_SET);
    fprintf(out, "%s %d %d %d\n", name, handle > 0, wrote, read(handle, text, 1));
    close(handle);
}

void streams(char *mode)
{
    FILE *file = fopen("T.TMP", mode);
    fprintf(out, "o \"%s\" %d", mode, !!file);
    if (file) fprintf(out, " %d", fputc('y', file)), fclose(file);
    fputc('\n', out);
}

void files(void)
{
    int handle, flags;
    struct ffblk found;
    char drive[MAXDRIVE], folder[MAXDIR], name[MAXFILE], extension[MAXEXT];
    tries("h1", creat("T.TMP", S_IREAD | S_IWRITE));
    tries("h2", open("T.TMP", O_BINARY));
    tries("h4", open("T.TMP", O_RDONLY | O_RDWR));
    tries("h5", _open("T.TMP", O_RDONLY));
    tries("h6", _open("T.TMP", O_WRONLY));
    for (flags = 0; flags <= 4; flags++) {
        handle = -1;
        _dos_open("T.TMP", flags, &handle);
        sprintf(name, "d%d", flags);
        tries(name, handle);
    }
    streams("rw"); streams("wr"); streams("br"); streams("r+b"); streams("W"); streams("rb ");
    fprintf(out, "f1 %d\n", fclose(NULL));
    handle = findfirst("NONE.*", &found, 0);
    fprintf(out, "f2 %d %d\n", handle, errno);
    flags = fnsplit("A:\\B\\LONGERNAME.TEXT", drive, folder, name, extension);
    fprintf(out, "f3 %x %s %s %s %s\n", flags, drive, folder, name, extension);
    r.x.ax = 0x3E00; r.x.bx = 99;
    handle = intdos(&r, &r);
    fprintf(out, "f4 %d %d %d\n", handle, r.x.cflag, _doserrno);
    remove("T.TMP");
}

int main(void)
{
    out = fopen("BORLAND.OUT", "w");
    screen();
    memory();
    files();
    return fclose(out);
}
