; Tries to leave its folder, in which LINK leads to the one above, and then fills the disk.
%include "CHECK.INC"
%macro refused 1
        text dx, %1
        xor cx, cx
        mov bx, buffer
        fails 3D00h, 3
        fails 3C00h, 3
        fails 4100h, 3
        fails 4301h, 3
        fails 3900h, 3
        fails 3B00h, 3
        fails 4E00h, 3
        fails 4B03h, 3
        mov di, dx
        text dx, "outside.com"
        fails 5600h, 3
%endmacro
        refused "..\secret"
        refused "c:\..\secret"
        refused "d:x/../../secret"
        refused "link\secret"

        text dx, "big"                  ; a file that is deleted while open gives its room back once
        works 3C00h
        mov bx, ax
        mov cx, 0C00h
        call grow
        same ax, 1
        text dx, "big"
        works 4100h
        xor cx, cx
        xor dx, dx
        works 4200h
        works 4000h
        works 3E00h
        text dx, "big"
        works 3C00h
        mov bx, ax
        mov cx, 0C00h
        call grow
        same ax, 1
        mov cx, 1000h
        call grow
        same ax, 0
        say "done"
        ret
grow:   xor dx, dx                      ; to CX times 64 KiB, and a byte
        works 4200h
        mov cx, 1
        works 4000h
        ret
