/****************************************************************************\
*  BALLOON.C -- Fastgraph in mode 20                                         *
*                                                                            *
*  Two pages flip while a third holds the scenery. The arrow keys fly the    *
*  balloon, and Esc ends the flight.                                         *
\****************************************************************************/

#include <FASTGRAF.H>
#include <STDIO.H>
#include <STDLIB.H>
#include <STRING.H>

#define SCENERY 2              /* the page that the others are copied from */

#define SKY     32             /* the first of 40 shades */
#define FAR_HILL  80
#define NEAR_HILL 81
#define SUN     82

#define WIDTH   15
#define HEIGHT  20

#define KB_ESC   1
#define KB_UP    72
#define KB_LEFT  75
#define KB_RIGHT 77
#define KB_DOWN  80

char *drawing[HEIGHT] = {
   ".....RRYRR.....", "...RRRYYYRRR...", "..RRRYYYYYRRR..", ".RRRRYYYYYRRRR.",
   ".RRRYYYYYYYRRR.", "RRRRYYYYYYYRRRR", "RRRRYYYYYYYRRRR", "RRRRYYYYYYYRRRR",
   "RRRRYYYYYYYRRRR", ".RRRYYYYYYYRRR.", ".RRRRYYYYYRRRR.", "..RRRYYYYYRRR..",
   "...RRRYYYRRR...", "....RRYYYRR....", ".....RRYRR.....", ".....W...W.....",
   ".....W...W.....", ".....BBBBB.....", ".....BBBBB.....", "......BBB......"
};

char far balloon[WIDTH*HEIGHT];

void main()
{
   int old_mode, page = 0;
   int x = 100, y = 100;

   if (fg_testmode(20,3) == 0)
   {
      printf("This program needs a VGA card.\n");
      exit(1);
   }
   old_mode = fg_getmode();
   fg_setmode(20);
   make_balloon();
   paint_scenery();
   fg_kbinit(1);

   while (!fg_kbtest(KB_ESC))
   {
      x += fg_kbtest(KB_RIGHT) - fg_kbtest(KB_LEFT);
      y += fg_kbtest(KB_DOWN) - fg_kbtest(KB_UP);
      x = max(-WIDTH/2, min(x, 319-WIDTH/2));
      y = max(HEIGHT, min(y, 180));

      page = 1 - page;
      fg_copypage(SCENERY,page);
      fg_setpage(page);
      fg_move(x,y);
      fg_clpimage(balloon,WIDTH,HEIGHT);
      fg_setvpage(page);
   }

   fg_kbinit(0);
   fg_setmode(old_mode);
   fg_reset();
   printf("Landed at %d,%d.\n",x,y);
}

/* Fastgraph wants the bottom row first. */
make_balloon()
{
   static char letters[] = ".RYWB", colors[] = {0,4,14,15,6};
   register i, j;

   for (j = 0; j < HEIGHT; j++)
      for (i = 0; i < WIDTH; i++)
         balloon[j*WIDTH+i] = colors[strchr(letters,drawing[HEIGHT-1-j][i]) - letters];
}

hill(x,across,up,color)
int x, across, up, color;
{
   fg_setcolor(color);
   fg_move(x,199);
   fg_ellipsef(across,up);
}

paint_scenery()
{
   int band;

   fg_setpage(SCENERY);
   for (band = 0; band < 40; band++)
   {
      fg_setrgb(SKY+band,8+band*4/3,16+band*2/3,44-band/4);
      fg_setcolor(SKY+band);
      fg_rect(0,319,band*5,band*5+4);
   }
   fg_setrgb(FAR_HILL,14,26,24);
   fg_setrgb(NEAR_HILL,6,20,10);
   fg_setrgb(SUN,63,58,36);

   fg_setcolor(SUN);
   fg_move(240,140);
   fg_circlef(24);
   hill(70,130,60,FAR_HILL);
   hill(270,110,50,FAR_HILL);
   hill(170,150,30,NEAR_HILL);

   fg_setcolor(15);
   fg_move(8,14);
   fg_print("Arrows fly, Esc lands",21);
}
