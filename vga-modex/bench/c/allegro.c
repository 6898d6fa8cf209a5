/* Allegro 4, on memory bitmaps. */
#include <allegro.h>
#include <string.h>

#include "peer.h"

/* A keyed picture, with its run-length form if the peer uses those. */
typedef struct {
    BITMAP *plain;
    RLE_SPRITE *rle;
} Keyed;

typedef struct {
    const Scene *scene;
    BITMAP *page, *background, *screen, *output, *opaque[TILES];
    Keyed keyed[TILES], frames[2 * FRAMES];
} Peer;

static BITMAP *bitmap(const uint8_t *pixels, int w, int h)
{
    BITMAP *b = create_bitmap_ex(8, w, h);
    memcpy(b->line[0], pixels, w * h);
    return b;
}

static Keyed with_key(BITMAP *plain, int rle)
{
    return (Keyed){plain, rle ? get_rle_sprite(plain) : NULL};
}

static void *open_peer(const Scene *scene, int rle)
{
    if (!system_driver)
        install_allegro(SYSTEM_NONE, &errno, NULL);
    _rgb_r_shift_32 = 16;
    _rgb_g_shift_32 = 8;
    _rgb_b_shift_32 = 0;
    PALETTE palette;
    for (int i = 0; i < 256; i++)
        palette[i] = (RGB){scene->palette[i][0], scene->palette[i][1], scene->palette[i][2], 0};
    select_palette(palette);

    Peer *p = calloc(1, sizeof *p);
    p->scene = scene;
    p->page = bitmap(scene->background, PAGE_W, PAGE_H);
    p->background = bitmap(scene->background, PAGE_W, PAGE_H);
    p->screen = create_bitmap_ex(8, VIEW_W, VIEW_H);
    blit(p->background, p->screen, 0, 0, 0, 0, VIEW_W, VIEW_H);
    p->output = create_bitmap_ex(32, VIEW_W, VIEW_H);
    for (int i = 0; i < TILES; i++) {
        p->opaque[i] = bitmap(scene->opaque_tiles[i], TILE, TILE);
        p->keyed[i] = with_key(bitmap(scene->keyed_tiles[i], TILE, TILE), rle);
    }
    for (int i = 0; i < 2 * FRAMES; i++)
        p->frames[i] = with_key(bitmap(scene->frames[i], SPRITE_W, SPRITE_H), rle);
    return p;
}

static void draw_keyed(BITMAP *target, Keyed picture, int x, int y)
{
    if (picture.rle)
        draw_rle_sprite(target, picture.rle, x, y);
    else
        draw_sprite(target, picture.plain, x, y);
}

static void clear_page(void *peer)
{
    clear_to_color(((Peer *)peer)->page, FILL_COLOUR);
}

static void copy(void *peer)
{
    Peer *p = peer;
    blit(p->background, p->page, 0, 0, 0, 0, PAGE_W, PAGE_H);
}

static void tiles(void *peer)
{
    Peer *p = peer;
    for (int y = 0; y < MAP_H; y++)
        for (int x = 0; x < MAP_W; x++)
            blit(p->opaque[p->scene->map[y][x]], p->page, 0, 0, x * TILE, y * TILE, TILE, TILE);
}

static void keyed_tiles(void *peer)
{
    Peer *p = peer;
    for (int y = 0; y < MAP_H; y++)
        for (int x = 0; x < MAP_W; x++)
            draw_keyed(p->page, p->keyed[p->scene->map[y][x]], x * TILE, y * TILE);
}

static void draw_sprites(Peer *p, BITMAP *target, int count)
{
    for (const Sprite *s = p->scene->sprites; s < p->scene->sprites + count; s++)
        draw_keyed(target, p->frames[s->frame], s->x, s->y);
}

static void sprites(void *peer, int count)
{
    draw_sprites(peer, ((Peer *)peer)->page, count);
}

static void screen_sprites(void *peer)
{
    draw_sprites(peer, ((Peer *)peer)->screen, SPRITES);
}

static void read_screen(void *peer, uint8_t *pixels)
{
    memcpy(pixels, ((Peer *)peer)->screen->line[0], VIEW_W * VIEW_H);
}

static void scan_out(void *peer)
{
    Peer *p = peer;
    blit(p->page, p->output, VIEW_X, VIEW_Y, 0, 0, VIEW_W, VIEW_H);
}

static void read_back(void *peer, uint8_t *page, uint32_t *output)
{
    Peer *p = peer;
    memcpy(page, p->page->line[0], PAGE_W * PAGE_H);
    memcpy(output, p->output->line[0], VIEW_W * VIEW_H * sizeof *output);
}

const Driver ALLEGRO_DRIVER = {
    open_peer, clear_page, copy, tiles, keyed_tiles, sprites, scan_out, screen_sprites, read_screen, read_back,
};
