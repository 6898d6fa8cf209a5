; What the test programs share. A check that fails prints its line's number, and the program goes on.
        cpu 386
        org 100h

%macro check 3.nolist                          ; condition, and the two things to compare
        pushf
        cmp %2, %3
        j%+1 %%right
        push word __LINE__
        call fail
%%right: popf
%endmacro
%macro same 2.nolist
        check e, %1, %2
%endmacro
%macro calls 1.nolist                          ; a function that leaves the carry flag alone
        mov ax, %1
        int 21h
%endmacro
%macro works 1.nolist
        stc
        calls %1
        jnc %%right
        push word __LINE__
        call fail
%%right:
%endmacro
%macro fails 2.nolist                          ; a function, and its error
        clc
        calls %1
        jc %%right
        push word __LINE__
        call fail
%%right: same ax, %2
%endmacro
%macro text 2+.nolist                          ; points a register at some bytes
        jmp %%after
%%bytes: db %2, 0
%%after: mov %1, %%bytes
%endmacro
%macro say 1+.nolist
        text dx, %1, "$"
        calls 0900h
%endmacro
%macro shrink 0.nolist                         ; keeps 64 KiB
        mov bx, 1000h
        works 4A00h
%endmacro
%macro largest 0.nolist                        ; the largest free block, in BX
        mov bx, 0FFFFh
        fails 4800h, 8
%endmacro

        jmp main
fail:   pusha
        mov bp, sp
        mov ax, [bp+18]
        mov cx, 3
.divide: xor dx, dx
        div word [cs:ten]
        push dx
        loop .divide
        mov cx, 3
.print: pop dx
        add dl, "0"
        calls 0200h
        loop .print
        mov dl, " "
        calls 0200h
        popa
        ret 2
ten:    dw 10
buffer  equ 8000h
main:
