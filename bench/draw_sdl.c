/* SDL2 as a peer, or SDL3 with BENCH_SDL3. Upright sprites in software are blitted, which is SDL's shortest
 * way; the rest go through its renderer. */
#include "draw.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef BENCH_SDL3
#include <SDL3/SDL.h>
#define NAME "SDL3"
#define CREATE_SURFACE SDL_CreateSurface
#define CREATE_WINDOW(width, height) SDL_CreateWindow("Bench", width, height, SDL_WINDOW_OPENGL)
#define CREATE_RENDERER(window) SDL_CreateRenderer(window, "opengl")
#define DESTROY_SURFACE SDL_DestroySurface
#define FILL_SURFACE SDL_FillSurfaceRect
#define RENDER_TURNED SDL_RenderTextureRotated
#define FLUSH SDL_FlushRenderer
#define NEAREST SDL_SCALEMODE_NEAREST
#define LINEAR SDL_SCALEMODE_LINEAR
#define VIDEO_DRIVER SDL_HINT_VIDEO_DRIVER
#else
#include <SDL.h>
#define NAME "SDL2"
#define CREATE_SURFACE(width, height, format) SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, format)
#define CREATE_WINDOW(width, height) SDL_CreateWindow("Bench", 0, 0, width, height, SDL_WINDOW_OPENGL)
#define CREATE_RENDERER(window) SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED)
#define DESTROY_SURFACE SDL_FreeSurface
#define FILL_SURFACE SDL_FillRect
#define RENDER_TURNED SDL_RenderCopyExF
#define FLUSH SDL_RenderFlush
#define NEAREST SDL_ScaleModeNearest
#define LINEAR SDL_ScaleModeLinear
#define VIDEO_DRIVER SDL_HINT_VIDEODRIVER
#endif

typedef struct Peer {
    SDL_Surface *target; /* Or `window`. */
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Surface *sheets[MAX_SHEETS];
    SDL_Texture *textures[MAX_SHEETS];
} Peer;

static void close_peer(void *self) {
    Peer *peer = self;
    if (peer->renderer != NULL) {
        SDL_DestroyRenderer(peer->renderer);
    }
    if (peer->window != NULL) {
        SDL_DestroyWindow(peer->window);
    }
    for (int i = 0; i < MAX_SHEETS; i++) {
        DESTROY_SURFACE(peer->sheets[i]);
    }
    DESTROY_SURFACE(peer->target);
    SDL_Quit();
    free(peer);
}

static void *open_peer(const Scene *scene, int threads) {
    (void)threads;
    Peer *peer = calloc(1, sizeof *peer);
    if (peer == NULL) {
        return NULL;
    }
    SDL_SetHint(VIDEO_DRIVER, "offscreen");
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint("SDL_RENDER_BATCHING", "1"); /* Naming a driver turns it off in SDL2. */
    if (scene->work.gl) {
        SDL_Init(SDL_INIT_VIDEO);
        peer->window = CREATE_WINDOW(TARGET_WIDTH, TARGET_HEIGHT);
        peer->renderer = peer->window != NULL ? CREATE_RENDERER(peer->window) : NULL;
    } else {
        peer->target = CREATE_SURFACE(TARGET_WIDTH, TARGET_HEIGHT, SDL_PIXELFORMAT_ARGB8888);
        peer->renderer = SDL_CreateSoftwareRenderer(peer->target);
    }
    if (peer->renderer == NULL) {
        fprintf(stderr, NAME ": %s\n", SDL_GetError());
        close_peer(peer);
        return NULL;
    }
    for (int i = 0; i < scene->sheet_count; i++) {
        const int side = scene->sheets[i].width;
        peer->sheets[i] = CREATE_SURFACE(side, side, SDL_PIXELFORMAT_ARGB8888);
        SDL_ConvertPixels(side, side, SDL_PIXELFORMAT_RGBA32, scene->sheets[i].pixels, 4 * side,
                          SDL_PIXELFORMAT_ARGB8888, peer->sheets[i]->pixels, peer->sheets[i]->pitch);
        SDL_SetSurfaceBlendMode(peer->sheets[i], scene->work.additive ? SDL_BLENDMODE_ADD
                                                 : scene->work.opaque ? SDL_BLENDMODE_NONE
                                                                      : SDL_BLENDMODE_BLEND);
        peer->textures[i] = SDL_CreateTextureFromSurface(peer->renderer, peer->sheets[i]);
        SDL_SetTextureScaleMode(peer->textures[i], scene->work.linear ? LINEAR : NEAREST);
    }
    return peer;
}

static void blit_all(const Peer *peer, const Scene *scene) {
    FILL_SURFACE(peer->target, NULL, 0xff000000 | BACKGROUND);
    for (int i = 0; i < scene->work.count; i++) {
        SDL_Surface *sheet = peer->sheets[i % scene->sheet_count];
        SDL_Rect place = {(int)scene->middles[i].x - sheet->w / 2, (int)scene->middles[i].y - sheet->h / 2};
        if (scene->work.tinted) {
            SDL_SetSurfaceColorMod(sheet, scene->tints[i].r, scene->tints[i].g, scene->tints[i].b);
        }
        SDL_BlitSurface(sheet, NULL, peer->target, &place);
    }
}

static void render_all(const Peer *peer, const Scene *scene) {
    const tw_color background = TW_RGB(BACKGROUND);
    SDL_SetRenderDrawColor(peer->renderer, background.r, background.g, background.b, 255);
    SDL_RenderClear(peer->renderer);
    for (int i = 0, sheet = 0; i < scene->work.count;
         i++, sheet = sheet + 1 < scene->sheet_count ? sheet + 1 : 0) {
        const float side = (float)scene->sheets[sheet].width * scene->scales[i].x;
        const SDL_FRect place = {scene->middles[i].x - side / 2, scene->middles[i].y - side / 2, side, side};
        if (scene->work.tinted) {
            SDL_SetTextureColorMod(peer->textures[sheet], scene->tints[i].r, scene->tints[i].g,
                                   scene->tints[i].b);
        }
        RENDER_TURNED(peer->renderer, peer->textures[sheet], NULL, &place, scene->angles[i] * (180 / TW_PI),
                      NULL, scene->work.flipped ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
    }
    FLUSH(peer->renderer);
}

static bool read_picture(SDL_Renderer *renderer, tw_color *picture) {
#ifdef BENCH_SDL3
    SDL_Surface *read = SDL_RenderReadPixels(renderer, NULL);
    const bool is_read =
        read != NULL && SDL_ConvertPixels(TARGET_WIDTH, TARGET_HEIGHT, read->format, read->pixels,
                                          read->pitch, SDL_PIXELFORMAT_RGBA32, picture, 4 * TARGET_WIDTH);
    SDL_DestroySurface(read);
    return is_read;
#else
    return SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGBA32, picture, 4 * TARGET_WIDTH) == 0;
#endif
}

static bool paint(void *self, const Scene *scene, tw_color *picture) {
    const Peer *peer = self;
    if (scene->work.gl || scene->work.turned || scene->work.scaled || scene->work.flipped) {
        render_all(peer, scene);
    } else {
        blit_all(peer, scene);
    }
    return picture == NULL || read_picture(peer->renderer, picture);
}

static GlFunction *gl_function(void *self, const char *name) {
    (void)self;
    return __extension__(GlFunction *) SDL_GL_GetProcAddress(name);
}

const Painter peer_painter = {NAME, true, open_peer, close_peer, paint, gl_function};
