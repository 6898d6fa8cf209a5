; Makes calls that are not supported, each twice.
%include "CHECK.INC"
%rep 2
        calls 3200h
        calls 440Dh
        mov ax, 4F00h
        int 10h
        same ax, 4F00h
        mov ax, 0201h
        int 13h
        setc al
        same ax, 8001h
        int 25h
        pop dx
        same ax, 8002h
        mov ax, 1600h                   ; a question whose usual answer is none
        int 2Fh
%endrep
        say "done"
        ret
