/* Workloads c, d and e as a DOS program: through_c LETTER REPEATS, in a folder with SCENE.BIN. */
#include <fastgraf.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#include "peer.h"

static Scene scene;

static void draw_map(int keyed)
{
    int x, y;
    for (y = 0; y < MAP_H; y++)
        for (x = 0; x < MAP_W; x++) {
            fg_move(x * TILE, y * TILE + TILE - 1);
            if (keyed)
                fg_drwimage((char *)scene.keyed_tiles[scene.map[y][x]], TILE, TILE);
            else
                fg_putimage((char *)scene.opaque_tiles[scene.map[y][x]], TILE, TILE);
        }
}

static void draw_sprites(void)
{
    const Sprite *s;
    for (s = scene.sprites; s < scene.sprites + SPRITES; s++) {
        fg_move(s->x, s->y + SPRITE_H - 1);
        fg_clpimage((char *)scene.frames[s->frame], SPRITE_W, SPRITE_H);
    }
}

int main(int argc, char **argv)
{
    int repeats;
    FILE *file = fopen("SCENE.BIN", "rb");
    if (argc != 3 || !file || fread(&scene, 1, sizeof scene, file) < offsetof(Scene, palette))
        return 1;
    fg_setmode(20);
    fg_resize(PAGE_W, PAGE_H);
    for (repeats = atoi(argv[2]); repeats > 0; repeats--)
        if (argv[1][0] == 'e')
            draw_sprites();
        else
            draw_map(argv[1][0] == 'd');
    return 0;
}
