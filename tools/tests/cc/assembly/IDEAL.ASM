        ideal
        model   large, c
        p286
        jumps
        include "shared.inc"

SUM     equ     1 + 2           ; text, so SUM * 2 is 5
struc   Point
x       dw      3
y       dw      4
ends
struc   Box
letters db      'abc'
corner  Point   2 dup (<>)
ends
record  Colour  red:5, green:6 = 9, blue:5
enum    Suit    { CLUBS, HEARTS = 7, SPADES }

        dataseg
        public  table
label   table   word
n = 1
        rept    3
        dw      n * n
n = n + 1
        endm
        irpc    digit, 56
        dw      digit&0
        endm
        dw      SUM * 2, size Box, SPADES, mask green, 'A' shl 1 or 1
        Point   <, 8>
crate   Box     <'z'>
shade   Colour  <1, , 2>

        codeseg
        public  pascal DIFFERENCE, total, through, packed
proc    DIFFERENCE pascal
        arg     a:word, b:word
        mov     ax, [a]
        sub     ax, [b]
        ret
endp

proc    total
        arg     numbers:dword, count:word
        local   subtotal:dword
        uses    ds, si
        clear   <[word subtotal], [word subtotal + 2]>
        lds     si, [numbers]
        mov     cx, [count]
@@next: lodsw
        cwd
        add     [word subtotal], ax
        adc     [word subtotal + 2], dx
        rept    130
        nop
        endm
        loop    @@next
        mov     ax, [word subtotal]
        mov     dx, [word subtotal + 2]
        ret
endp

proc    through
        arg     function:dword
        call    [function] c, [shared]
        call    twice c, ax
        jmp     short @@next
        inc     ax
@@next: ret
endp

proc    packed
        mov     bx, offset crate.corner + size Point
        mov     ax, [(Point ptr bx).y]
        add     ax, [shade]
        add     al, [(crate.letters) + 1]
        ret
endp
        end
