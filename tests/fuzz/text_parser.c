/* The bytes are a marked-up text, which goes through every stage of layout. */
#include <stdlib.h>

#include <tickwell/internal/marked_text.h>
#include <tickwell/tickwell.h>

#include "assets/store.h"
#include "base/buffer.h"
#include "draw/gfx.h"
#include "formats/format.h"
#include "parsers.h"

static void try_style(tw_gfx *gfx, const tw_sim *sim, tw_text_desc style, const char *text, int32_t length) {
    tw_draw_string(gfx, &style, text);
    tw_first_missing_character(sim, &style, text);
    const tw_rect caret = tw_caret_area(sim, &style, text, tw_next_word(text, length / 2, -1));
    const int32_t offset = tw_caret_at(sim, &style, text, tw_rect_center(caret));
    if (offset < 0 || offset > length) {
        abort();
    }
    tw_rect areas[4];
    tw_selection_areas(sim, &style, text, offset, tw_next_character(text, length - 1, -1), areas,
                       TW_COUNT(areas));
}

bool parse_text(const uint8_t *bytes, size_t size, tw_error *error) {
    static const tw_asset rows[] = {{"scripts.ttf", .fallback = TW_BUILT_IN_FONT}};
    const tw_game game = {.width = 100, .height = 100, .assets = TW_TABLE(rows)};
    tw_sim *sim = tw_sim_create_with_assets(&game, 1, TEST_SOURCE_DIR "/tests/text/fixtures", NULL);
    tw_gfx *gfx = tw_gfx_create(&game, tw_store_sheets(tw_sim_view_of(sim)->store), NULL);
    tw_buffer copy = {0};
    tw_buffer_append(&copy, bytes, size);
    const char *text = tw_buffer_text(&copy);
    tw_gfx_begin(gfx, sim, 1, 1);
    try_style(gfx, sim, TW_TEXT(.font = "scripts.ttf", .markup = true, .wrap = size % 90, .hidden = 0.1f),
              text, (int32_t)size);
    try_style(gfx, sim,
              TW_TEXT(.accent = TW_RED, .direction = TW_RIGHT_TO_LEFT, .cut = size % 70, .wrap = size % 97,
                      .outline = 1),
              text, (int32_t)size);
    tw_measure_text(sim, &TW_TEXT(.markup = true), "[b]%s%c", text, *text);
    const bool is_sound = tw_check_markup(text, error) || tw_fail_in(PARSED_FILE, error);
    tw_buffer_free(&copy);
    tw_gfx_destroy(gfx);
    tw_sim_destroy(sim);
    return is_sound;
}
