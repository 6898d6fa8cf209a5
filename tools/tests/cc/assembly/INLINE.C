/* Borland's inline assembly. */
#include <dos.h>
#include <stdio.h>

#define ROW (5 * 64)
enum { SEVEN = 7 };
struct sprite { int left, width; char far *pixels; } hero = {3, 40};
int squares[] = {0, 1, 4, 9};
char far distant[4] = "far";

int twice(int n) { return 2 * n; }

int members(struct sprite far *sprite)
{
    asm les bx, sprite
    asm mov ax, es:[bx].width
    asm add ax, word ptr hero.left
    asm add ax, word ptr squares[6]
    asm add ax, ROW + SEVEN + 010 + 0x10
    return _AX;
}

int mixed(int count)
{
    int sum = 0;
    asm mov cx, count
again:
    asm push cx
    sum = twice(sum);
    asm pop cx
    asm add sum, cx
    asm loop again
    asm cmp sum, 20
    asm jb few
    sum += 1000;
few:
    return sum;
}

long wide(long a, long b)
{
    asm db 0x66
    asm mov ax, word ptr a
    asm db 0x66
    asm add ax, 0
    asm dw 1
    asm db 0x66
    asm imul word ptr b
    asm db 0x66, 0x0F, 0xA4, 0xC2, 16
}

int calling(void)
{
    asm { mov ax, 21; push ax; call far ptr twice; pop cx }
    return _AX;
}

/* A copy that overlaps repeats its start, and one that runs down or wraps is no block move. */
void strings(void)
{
    static char text[] = "ab..........";
    unsigned found;
    asm {
        push ds
        pop es
        mov si, offset text
        lea di, [si + 2]
        mov cx, 5
        cld
        rep movsb
        std
        add di, 3
        mov ax, 'yz'
        mov cl, 2
        rep stosw
        cld
        mov di, offset text
        mov cx, -1
        repne scasb
        not cx
        mov found, cx
    }
    printf("%s %u\n", text, found);
}

/* In write mode 1 a byte's read fills the latches, and a word's read leaves the second byte's. */
void latches(void)
{
    unsigned bytes, words;
    asm {
        mov ax, 0Dh; int 10h
        push ds
        mov ax, 0A000h; mov ds, ax; mov es, ax
        mov word ptr es:[0], 1234h
        mov dx, 3CEh; mov ax, 105h; out dx, ax
        xor si, si; mov di, 8; mov cx, 2; rep movsb
        xor si, si; mov cx, 1; rep movsw
        pop ds
        mov ax, es:[8]; mov bytes, ax
        mov ax, es:[10]; mov words, ax
        mov ax, 3; int 10h
    }
    printf("%x %x\n", bytes, words);
}

int main(void)
{
    char letter;
    latches();
    asm mov ax, seg distant
    asm mov es, ax
    asm mov al, byte ptr es:distant[2]
    asm mov letter, al
    printf("%d %d %d %lx %d %c\n", members(&hero), mixed(2), mixed(4), wide(0x234, 0x11), calling(), letter);
    strings();
    return 0;
}
