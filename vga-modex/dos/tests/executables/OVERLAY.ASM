; An .EXE file that returns its own segment 5.
        db "MZ"
        dw end, 1, 1, 2, 0, 0FFFFh, 0, 0, 0, 0, 0, table, 0
table:  dw 1, 0
        mov ax, 5
        retf
end     equ $ - $$
