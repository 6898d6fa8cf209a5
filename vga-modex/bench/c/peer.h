/* What the benchmark asks of a peer written in C. The structures mirror src/scene.rs and
   src/peers/native.rs. */
#include <stdint.h>

enum { PAGE_W = 352, PAGE_H = 240, TILE = 16, TILES = 32, MAP_W = 22, MAP_H = 15 };
enum { SPRITE_W = 32, SPRITE_H = 40, FRAMES = 8, SPRITES = 100, FRAME_SPRITES = 10 };
enum { VIEW_X = 16, VIEW_Y = 20, VIEW_W = 320, VIEW_H = 200, FILL_COLOUR = 7 };

typedef struct {
    int32_t x, y, frame;
} Sprite;

typedef struct {
    Sprite sprites[SPRITES];
    uint8_t background[PAGE_W * PAGE_H];
    uint8_t opaque_tiles[TILES][TILE * TILE];
    uint8_t keyed_tiles[TILES][TILE * TILE];
    uint8_t frames[2 * FRAMES][SPRITE_W * SPRITE_H];
    uint8_t map[MAP_H][MAP_W];
    uint8_t palette[256][3];
} Scene;

typedef struct {
    /* Prepares every asset, run-length coded or not. The scene must outlive the result. */
    void *(*open)(const Scene *scene, int rle);
    void (*clear)(void *peer);
    void (*copy)(void *peer);
    void (*tiles)(void *peer);
    void (*keyed_tiles)(void *peer);
    void (*sprites)(void *peer, int count);
    void (*scan_out)(void *peer);
    /* These two use a screen of VIEW_W by VIEW_H, as mode 13h has. */
    void (*screen_sprites)(void *peer);
    void (*read_screen)(void *peer, uint8_t *screen);
    void (*read)(void *peer, uint8_t *page, uint32_t *output);
} Driver;
