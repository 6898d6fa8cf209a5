/* SDL2's software blitter, on 8-bit surfaces that share one palette. */
#include <SDL.h>

#include "peer.h"

typedef struct {
    const Scene *scene;
    SDL_Palette *palette;
    SDL_Surface *page, *background, *screen, *output;
    SDL_Surface *opaque[TILES], *keyed[TILES], *frames[2 * FRAMES];
} Peer;

static SDL_Surface *surface(Peer *p, const uint8_t *pixels, int w, int h)
{
    SDL_Surface *s = SDL_CreateRGBSurfaceWithFormat(0, w, h, 8, SDL_PIXELFORMAT_INDEX8);
    SDL_SetSurfacePalette(s, p->palette);
    for (int y = 0; y < h; y++)
        memcpy((uint8_t *)s->pixels + y * s->pitch, pixels + y * w, w);
    return s;
}

static SDL_Surface *with_key(SDL_Surface *s, int rle)
{
    SDL_SetColorKey(s, SDL_TRUE, 0);
    SDL_SetSurfaceRLE(s, rle);
    return s;
}

static void *open_peer(const Scene *scene, int rle)
{
    Peer *p = calloc(1, sizeof *p);
    p->scene = scene;
    p->palette = SDL_AllocPalette(256);
    for (int i = 0; i < 256; i++) {
        const uint8_t *rgb = scene->palette[i];
        SDL_Color colour = {rgb[0] << 2, rgb[1] << 2, rgb[2] << 2, 255};
        SDL_SetPaletteColors(p->palette, &colour, i, 1);
    }
    p->page = surface(p, scene->background, PAGE_W, PAGE_H);
    p->background = surface(p, scene->background, PAGE_W, PAGE_H);
    p->screen = surface(p, scene->background, VIEW_W, VIEW_H);
    SDL_BlitSurface(p->background, NULL, p->screen, NULL);
    p->output = SDL_CreateRGBSurfaceWithFormat(0, VIEW_W, VIEW_H, 32, SDL_PIXELFORMAT_RGB888);
    for (int i = 0; i < TILES; i++) {
        p->opaque[i] = surface(p, scene->opaque_tiles[i], TILE, TILE);
        p->keyed[i] = with_key(surface(p, scene->keyed_tiles[i], TILE, TILE), rle);
    }
    for (int i = 0; i < 2 * FRAMES; i++)
        p->frames[i] = with_key(surface(p, scene->frames[i], SPRITE_W, SPRITE_H), rle);
    return p;
}

static void clear(void *peer)
{
    SDL_FillRect(((Peer *)peer)->page, NULL, FILL_COLOUR);
}

static void copy(void *peer)
{
    Peer *p = peer;
    SDL_BlitSurface(p->background, NULL, p->page, NULL);
}

/* Tiles are never clipped, so they take the faster call that does not check. */
static void draw_map(Peer *p, SDL_Surface **set)
{
    for (int y = 0; y < MAP_H; y++)
        for (int x = 0; x < MAP_W; x++) {
            SDL_Rect from = {0, 0, TILE, TILE}, to = {x * TILE, y * TILE, TILE, TILE};
            SDL_LowerBlit(set[p->scene->map[y][x]], &from, p->page, &to);
        }
}

static void tiles(void *peer)
{
    draw_map(peer, ((Peer *)peer)->opaque);
}

static void keyed_tiles(void *peer)
{
    draw_map(peer, ((Peer *)peer)->keyed);
}

static void draw_sprites(Peer *p, SDL_Surface *target, int count)
{
    for (const Sprite *s = p->scene->sprites; s < p->scene->sprites + count; s++) {
        SDL_Rect to = {s->x, s->y, 0, 0};
        SDL_BlitSurface(p->frames[s->frame], NULL, target, &to);
    }
}

static void sprites(void *peer, int count)
{
    draw_sprites(peer, ((Peer *)peer)->page, count);
}

static void screen_sprites(void *peer)
{
    draw_sprites(peer, ((Peer *)peer)->screen, SPRITES);
}

static void read_screen(void *peer, uint8_t *screen)
{
    memcpy(screen, ((Peer *)peer)->screen->pixels, VIEW_W * VIEW_H);
}

static void scan_out(void *peer)
{
    Peer *p = peer;
    SDL_Rect view = {VIEW_X, VIEW_Y, VIEW_W, VIEW_H};
    SDL_BlitSurface(p->page, &view, p->output, NULL);
}

static void read_back(void *peer, uint8_t *page, uint32_t *output)
{
    Peer *p = peer;
    memcpy(page, p->page->pixels, PAGE_W * PAGE_H);
    memcpy(output, p->output->pixels, VIEW_W * VIEW_H * sizeof *output);
}

const Driver SDL_DRIVER = {
    open_peer, clear, copy, tiles, keyed_tiles, sprites, scan_out, screen_sprites, read_screen, read_back,
};
