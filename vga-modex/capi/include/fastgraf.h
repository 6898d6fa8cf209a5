/* Fastgraph's routines. Rectangles are minx, maxx, miny, maxy, and include all four edges. */
#ifndef VGA_MODEX_FASTGRAF_H
#define VGA_MODEX_FASTGRAF_H

#ifdef __cplusplus
extern "C" {
#endif

/* Modes */
int fg_testmode(int, int), fg_bestmode(int, int, int), fg_automode(void), fg_egacheck(void);
int fg_getmode(void), fg_getmaxx(void), fg_getmaxy(void), fg_getlines(void);
void fg_setmode(int), fg_reset(void), fg_resize(int, int), fg_pan(int, int), fg_waitvr(int);
void fg_version(int *, int *);

/* SVGA, of which there is none */
int fg_svgainit(int), fg_svgastat(void), fg_memory(void);
void fg_svgaver(int *, int *), fg_defpages(int, int);

/* Pages */
void fg_setpage(int), fg_setvpage(int), fg_sethpage(int);
int fg_getpage(void), fg_getvpage(void), fg_gethpage(void);
int fg_allocate(int), fg_alloccms(int), fg_allocems(int), fg_allocxms(int), fg_freepage(int);
int fg_initems(void), fg_initxms(void), fg_getaddr(void);
void fg_getentry(int, void *, int *), fg_setentry(int, int, int);
long fg_pagesize(void), fg_memavail(void);

/* Palette */
void fg_setdacs(int, int, const void *), fg_getdacs(int, int, void *);
void fg_setrgb(int, int, int, int), fg_getrgb(int, int *, int *, int *);
void fg_palette(int, int), fg_palettes(const int *);
int fg_maprgb(int, int, int);

/* Colour, clipping and the graphics cursor */
void fg_setcolor(int), fg_defcolor(int, int), fg_setfunc(int), fg_boxdepth(int, int);
void fg_setclip(int, int, int, int), fg_getclip(int *, int *, int *, int *);
void fg_move(int, int), fg_moverel(int, int);
int fg_getcolor(void), fg_getindex(int), fg_getxpos(void), fg_getypos(void);

/* Shapes */
void fg_erase(void), fg_fillpage(void), fg_point(int, int), fg_pointx(int, int);
int fg_getpixel(int, int), fg_inside(const int *, int, int, int);
void fg_rect(int, int, int, int), fg_clprect(int, int, int, int), fg_drect(int, int, int, int, const void *);
void fg_box(int, int, int, int), fg_boxx(int, int, int, int);
void fg_draw(int, int), fg_drawrel(int, int), fg_drawx(int, int), fg_drawrelx(int, int);
void fg_dash(int, int, int), fg_dashrel(int, int, int);
void fg_circle(int), fg_circlef(int), fg_ellipse(int, int), fg_ellipsef(int, int);
void fg_polygon(const int *, const int *, int), fg_polyline(const int *, int);
void fg_polyfill(const int *, int *, int), fg_polyoff(int, int);
void fg_paint(int, int), fg_flood(int, int);

/* Images: bottom row first, with the bottom-left pixel at the graphics cursor */
void fg_drwimage(const void *, int, int), fg_clpimage(const void *, int, int);
void fg_revimage(const void *, int, int), fg_flpimage(const void *, int, int);
void fg_putimage(const void *, int, int), fg_getimage(void *, int, int);
void fg_drawmap(const void *, int, int), fg_getmap(void *, int, int);
void fg_display(const void *, int, int), fg_displayp(const void *, int, int), fg_pattern(int, int);
void fg_drawmask(const void *, int, int), fg_clipmask(const void *, int, int);
void fg_revmask(const void *, int, int), fg_flipmask(const void *, int, int);
long fg_imagesiz(int, int);

/* Picture files */
int fg_showpcx(const char *, int), fg_makepcx(int, int, int, int, const char *);
int fg_showgif(const char *, int), fg_makegif(int, int, int, int, const char *);
int fg_showspr(const char *, int), fg_makespr(int, int, int, int, const char *);
int fg_showppr(const char *, int), fg_makeppr(int, int, int, int, const char *);
int fg_pcxhead(const char *, void *), fg_pcxmode(const void *);
void fg_imagebuf(const void far *, unsigned), fg_dispfile(const char *, int, int);

/* Block copies */
void fg_transfer(int, int, int, int, int, int, int, int), fg_tcxfer(int, int, int, int, int, int, int, int);
void fg_tcmask(int), fg_tcdefine(int, int), fg_copypage(int, int);
void fg_save(int, int, int, int), fg_restore(int, int, int, int);
void fg_getblock(void far *, int, int, int, int), fg_putblock(const void far *, int, int, int, int);
void fg_scroll(int, int, int, int, int, int), fg_fadeout(int), fg_fadein(int);

/* Text */
void fg_print(const char *, int), fg_justify(int, int), fg_fontsize(int);
void fg_text(const char *, int), fg_locate(int, int), fg_where(int *, int *);
void fg_cursor(int), fg_setattr(int, int, int), fg_setlines(int);
void fg_chgtext(const char *, int), fg_chgattr(int);
int fg_getchar(int, int), fg_getattr(int, int);
int fg_xalpha(int), fg_yalpha(int), fg_xconvert(int), fg_yconvert(int);

/* World space, in which y grows upwards */
void fg_initw(void), fg_setworld(double, double, double, double);
void fg_getworld(double *, double *, double *, double *);
int fg_xscreen(double), fg_yscreen(double);
double fg_xworld(int), fg_yworld(int);
void fg_movew(double, double), fg_moverw(double, double), fg_panw(double, double);
void fg_draww(double, double), fg_drawrw(double, double), fg_drawxw(double, double), fg_drawrxw(double, double);
void fg_dashw(double, double, int), fg_dashrw(double, double, int);
void fg_pointw(double, double), fg_pointxw(double, double), fg_paintw(double, double), fg_floodw(double, double);
void fg_rectw(double, double, double, double), fg_clprectw(double, double, double, double);
void fg_drectw(double, double, double, double, const void *), fg_setclipw(double, double, double, double);
void fg_boxw(double, double, double, double), fg_boxxw(double, double, double, double);
void fg_savew(double, double, double, double), fg_restorew(double, double, double, double);
void fg_circlew(double), fg_circlefw(double), fg_ellipsew(double, double), fg_ellipsfw(double, double);
void fg_polygonw(const double *, const double *, int);

/* Software characters */
void fg_swchar(const char *, int, int), fg_swtext(const char *, int, int);
void fg_setsize(int), fg_setsizew(double), fg_setratio(double), fg_setangle(double);
double fg_swlength(const char *, int);

/* Keyboard and time */
void fg_kbinit(int), fg_waitkey(void), fg_setnum(int), fg_setcaps(int);
void fg_getkey(void *, void *), fg_intkey(void *, void *); /* one byte each: key, aux */
int fg_kbtest(int), fg_numlock(void), fg_capslock(void), fg_scrlock(void);
long fg_getclock(void);
void fg_waitfor(int), fg_stall(int);
int fg_measure(void);

/* Mouse and joysticks */
int fg_mouseini(void);
void fg_mousefin(void), fg_mousevis(int), fg_mousemov(int, int), fg_mousespd(int, int);
void fg_mouselim(int, int, int, int), fg_mouseptr(const void *, int, int), fg_mousecur(int, int);
void fg_mousepos(int *, int *, int *), fg_mousebut(int, int *, int *, int *);
int fg_initjoy(int), fg_getxjoy(int), fg_getyjoy(int), fg_button(int);
void fg_intjoy(int, void *, void *);

/* Speaker */
void fg_sound(int, int), fg_quiet(void), fg_sounds(const int *, int);
void fg_music(const char *), fg_musicb(const char *, int), fg_hush(void), fg_hushnext(void);
void fg_suspend(void), fg_resume(void);
void fg_voice(int, int, int, int), fg_voices(const int *, int);
int fg_playing(void);

/* 32-bit programs call it first. */
void fg_initpm(void);

#ifdef __cplusplus
}
#endif

#endif
