//! Fastgraph, dos.h and conio.h for DOS C programs, on vga-modex.
