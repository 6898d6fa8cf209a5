; One routine of each kind, packed. The status is the sum of what they return.
        [map symbols CALLS.MAP]
        org 100h

; Unpacking moves everything down, over the place where the unpacker began.
packed: mov si, unpack
        mov di, 8000h
        mov cx, image - unpack
        rep movsb
        jmp 8000h
unpack: mov si, image
        mov di, 100h
        mov cx, end - start
        push di
        rep movsb
        ret
image:

        section program follows=.text vstart=100h align=1
start:  jmp main

; int subtract(int a, int b)
subtract:
        push bp
        mov bp, sp
        mov ax, [bp+4]
        sub ax, [bp+6]
        pop bp
        ret

; function Divide(A, B: Word): Word; far;
divide: push bp
        mov bp, sp
        mov ax, [bp+8]
        xor dx, dx
        div word [bp+6]
        pop bp
        retf 4

; Counts the dot, draws it and says so on a port.
dot:    inc word [dots]
        push 0A000h
        pop es
        mov byte [es:321], 7
        mov al, 3
        out 61h, al
        ret

main:   mov ax, 13h
        int 10h
        mov si, 5
        push 10
        push 30
        call subtract
        add sp, 4
        add si, ax
        push 12
        push 4
        push cs
        call divide
        add si, ax
        call dot
        call dot
        add si, [dots]
        lea ax, [si+4C00h]
        int 21h
dots:   dw 0
end:
