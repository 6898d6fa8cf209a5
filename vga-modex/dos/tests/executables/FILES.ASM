; Files, by handle and by control block.
%include "CHECK.INC"
        xor cx, cx
        text si, "new.dat"
        mov bx, 2
        mov dx, 01h
        fails 6C00h, 2
        mov dx, 11h
        works 6C00h
        same cx, 2                      ; created
        mov bx, ax
        text dx, "0123456789"
        mov cx, 10
        works 4000h
        works 5700h
        same dx, 14 << 9 | 6 << 5 | 1   ; the machine's date, not the host's
        works 4406h
        same al, 0
        xor cx, cx
        xor dx, dx
        works 4200h
        works 4406h
        same al, 0FFh
        works 3E00h
        fails 3E00h, 6
        mov dx, 10h
        mov bx, 2
        fails 6C00h, 80

        mov word [buffer], "\"
        mov dx, buffer
        works 5A00h
        works 4300h                     ; it has the name that was put there

        text si, "  c:n*.dat rest"
        mov di, 5Ch
        calls 2901h
        same al, 1
        same byte [si+1], "r"
        same dword [5Ch], 3 | "N??" << 8
        mov dx, buffer
        calls 1A00h
        mov dx, 5Ch
        calls 1100h
        same al, 0
        same dword [buffer+1], "NEW "
        same dword [buffer+1Dh], 10
        calls 1200h
        same al, 0FFh

        text si, "new.dat"
        calls 2900h
        calls 0F00h
        same al, 0
        same dword [5Ch+10h], 10
        mov word [5Ch+0Eh], 4
        mov byte [5Ch+20h], 0
        calls 1400h
        calls 1400h
        same al, 0
        same dword [buffer], "4567"
        calls 1400h
        same al, 3
        same dword [buffer], "89"
        calls 1400h
        same al, 1
        mov dword [buffer], "abcd"
        mov dword [5Ch+21h], 1
        calls 2200h
        mov dword [5Ch+21h], 0
        mov cx, 5
        calls 2700h
        same cx, 3
        same dword [buffer+3], "3abc"
        calls 1300h
        same al, 0
        calls 0F00h
        same al, 0FFh

        text dx, "EMMXXXX0"
        works 3D00h
        stc                             ; the old functions leave the carry flag alone
        calls 1900h
        setc ah
        same ax, 0102h
        mov al, ">"
        int 29h
        say "done"
        ret
