/* Usage: draw_line FONT EM WEIGHT TEXT PNG. Draws a line with its pen at 40, 160, and prints its width. */
#include <stdio.h>
#include <stdlib.h>

#include <tickwell/tickwell.h>

#include "assets/cache.h"
#include "formats/picture.h"
#include "platform/file.h"
#include "render/render.h"

int main(int argc, char **argv) {
    const tw_game game = {.width = 1400, .height = 240};
    tw_sim *sim = argc == 6 ? tw_sim_create_with_assets(&game, 1, ".", NULL) : NULL;
    if (sim == NULL) {
        return 2;
    }
    tw_store *store = tw_store_of(sim);
    const tw_font_source *source = &store->fonts;
    tw_font_name name;
    const tw_font *font = source->find(store, argv[1], &name) ? source->use(store, name) : NULL;
    if (font == NULL) {
        return 1;
    }
    tw_gfx *gfx = tw_gfx_create(&game, tw_store_sheets(store), NULL);
    tw_backend *backend = tw_backend_create_headless(NULL);
    backend->open_window(backend, &(tw_window_desc){.width = game.width, .height = game.height}, NULL);
    tw_renderer *renderer = tw_renderer_create_soft(backend, 1, NULL);
    tw_gfx_begin(gfx, sim, 0, 1);
    tw_set_screen(gfx);
    const float scale = (float)atof(argv[2]) / font->em;
    const tw_text_desc style = TW_TEXT({40, 160 - font->ascent * scale}, font->line_height * scale,
                                       .font = argv[1], .weight = (float)atof(argv[3]));
    printf("%.1f\n", tw_draw_text(gfx, &style, "%s", argv[4]).x / scale);
    tw_bitmap shot = {0};
    tw_buffer png = {0};
    const bool is_saved = renderer->draw(renderer, tw_gfx_end(gfx), &shot, NULL) &&
                          tw_png_encode(&shot, &png, NULL) &&
                          tw_file_write(argv[5], png.bytes, png.size, NULL);
    tw_buffer_free(&png);
    tw_bitmap_destroy(&shot);
    renderer->destroy(renderer);
    backend->destroy(backend);
    tw_gfx_destroy(gfx);
    tw_sim_destroy(sim);
    return !is_saved;
}
