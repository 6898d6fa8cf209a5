        page    60, 132
        title   Full segments, and what procedures should not do
comment ~ Nothing here is code:
        mov     ax, 'bx ~
DGROUP  group   _DATA
_DATA   segment word public 'DATA'
        public  _ticks
_ticks  dw      0
_DATA   ends

BIOS    segment at 0
        org     8 * 4
timer   dw      2 dup (?)
BIOS    ends

frame   struc
        dw      ?
        dd      ?
first   dw      ?
frame   ends
w       equ     word ptr

OLD_TEXT segment byte public 'CODE'
        assume  cs:OLD_TEXT, ds:DGROUP
        public  _choose, _unrolled, _tricks, _hook, _unhook
cases   dw      none, one, more, elsewhere
data    dw      DGROUP

_choose proc    far
        push    bp
        mov     bp, sp
        mov     bx, [bp].first
        shl     bx, 1
        jmp     cases[bx]
none:   mov     ax, 10
        jmp     done
one:    db      66h
        mov     ax, 0
        dw      11
        db      66h, 0C1h, 0E8h, 16     ; shr eax, 16
        jmp     done
more:   mov     ax, 12
        jmp     done
_choose endp

_unrolled proc  far
        push    bp
        mov     bp, sp
        mov     al, (last - steps) / 4
        mul     byte ptr first[bp]
        mov     bx, offset last
        sub     bx, ax
        mov     ax, 1
        jmp     bx
steps:  rept    4
        add     ax, ax
        inc     ax
        endm
last:   jmp     done
elsewhere:
        mov     ax, 13
done:   pop     bp
        ret
_unrolled endp

abandon proc    near
        add     ax, 100
        pop     bx                      ; returns to the caller's caller
        ret
abandon endp

middle  proc    near
        call    abandon
        add     ax, 5000
        ret
middle  endp

farther proc    far
        add     ax, 20
        ret
farther endp

_tricks proc    far
        call    $ + 3
here:   pop     ax
        sub     ax, offset here - 3
        call    middle
        call    farther
        mov     bx, offset landing
        push    bx
        retn
        add     ax, 7000
landing: ret
_tricks endp

handler proc    far
        push    ds
        mov     ds, data
        inc     _ticks
        pop     ds
        db      0EAh
old     dd      ?
handler endp

swap    macro   vector, with
        mov     ax, with
        xchg    ax, vector
        endm

_hook   proc    far
        mov     ax, BIOS
        mov     es, ax
        assume  es:BIOS
        cli
        swap    timer, <offset handler>
        mov     w old, ax
        swap    timer[2], cs
        mov     w old + 2, ax
        sti
        ret
_hook   endp

_unhook proc    far
        push    ds
        lds     dx, old
        mov     ax, 2508h
        int     21h
        pop     ds
        ret
_unhook endp
OLD_TEXT ends
        end
