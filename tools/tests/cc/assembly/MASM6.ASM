        .model  large, c
        .286
PBYTE   typedef far ptr byte
mix     proto   :dword, :PBYTE, :word

Pair    struct  2
small_  byte    ?
large_  word    6
        union
whole   word    ?
part    byte    ?
        ends
Pair    ends

square  macro   n:req
        exitm   %n * n
        endm
bytes   macro   items:vararg
        for     item, <items>
        byte    item
        endm
        endm
who     textequ <wor>
whom    catstr  who, <ld>

        .data
        public  greeting
greeting byte   "it's ",
                "the "
%       bytes   "&whom", '0' + square(3), '0' + @SizeStr(abcd), 0
pairs   Pair    2 dup ({1})

        .code
describe proc   uses di, text:PBYTE
        local   letter:byte
        les     di, text
        mov     letter, 'a'
        .while  letter < 'h'
        mov     al, letter
        inc     letter
        .continue .if al == 'b' || al == 'd'
        stosb
        .break  .if al >= 'f'
        .endw
        mov     byte ptr es:[di], 0
        mov     bx, offset pairs + sizeof Pair
        assume  bx:near ptr Pair
        mov     ax, [bx].large_
        assume  bx:nothing
        add     ax, sizeof pairs + lengthof greeting + Pair.part
        ret
describe endp

classify proc   number:sword
        .if     number < -20
        mov     ax, 1
        .elseif number < 0 || number > 50 && !(number & 1)
        mov     ax, 2
        .else
        xor     ax, ax
        mov     cx, 3
@@:     add     ax, cx
        loop    @b
        jmp     @f
        inc     ax
@@:
        .endif
        ret
classify endp

invoking proc   number:dword
        invoke  mix, number, addr greeting, 1000
        ret
invoking endp
        end
