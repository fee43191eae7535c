/* A slot or a save may hold any bytes, and a player may do anything. */
#include "bench.h"

#include <stdlib.h>
#include <string.h>

#include "assets/store.h"
#include "draw/gfx.h"
#include "local/monkey.h"

static void list_everything(tw_ui ui, State *own) {
    tw_ui_panel(ui, &TW_WIDGET(.across = TW_PLACE_FILL, .down = TW_PLACE_FILL, .accepts = 1));
    tw_ui_tabs(ui, &own->index, "One|Two|Yes", NULL);
    tw_ui_field(ui, "Name", own->text, sizeof own->text, NULL);
    tw_ui_scroll_across(ui, NULL);
    tw_ui_scroll(ui, &TW_WIDGET(.width = 200));
    tw_ui_slider(ui, "Yes", &own->value, 0, 1, 0, NULL);
    tw_ui_list(ui, "List", &own->count, "Yes|No", NULL);
    tw_ui_toggle(ui, "Toggle", &own->flag, &TW_WIDGET(.tooltip = "Yes"));
    tw_ui_progress(ui, own->value, &TW_WIDGET(.detail = "Yes"));
    tw_ui_label(ui, "Some words to wrap", &TW_WIDGET(.height = 90));
    tw_ui_end(ui);
    tw_ui_grid(ui, 4 + own->index, NULL);
    for (int i = 0; i < 9; i++) {
        own->is_open = tw_ui_card(ui, &TW_WIDGET(NULL, 40, 30, .drags_as = 1, .accepts = 1)) || own->is_open;
        own->times += tw_ui_dropped(ui, &own->drop);
        tw_ui_end(ui);
    }
    if (own->is_open) {
        tw_ui_dialog(ui, "Yes", NULL);
        own->is_open = !tw_ui_button(ui, "Close", &TW_WIDGET(.width = 200, .height = 100)) && !tw_ui_back(ui);
    }
}

static void play_and_draw(tw_gfx *gfx, tw_random *random, int ticks) {
    for (int i = 0; i < ticks; i++) {
        tw_gfx_begin(gfx, session.run.sim, 0, 1);
        bench_game.draw(gfx);
        tw_gfx_end(gfx);
        for (int press = 0; press < 3; press++) {
            tw_monkey_play(random, &session.local.mapper);
        }
        wait_ticks(1);
    }
}

static void spoil(tw_random *random, uint8_t *bytes, size_t size) {
    static const uint32_t words[] = {0, 1, 7, 0x7fffffff, 0x80000000, 0xffffffff, 0x7fc00000, 0x7f7fffff};
    const size_t at = (size_t)tw_random_int(random, 0, (int32_t)size - 4);
    if (tw_random_chance(random, 0.5f)) {
        bytes[at] = (uint8_t)tw_random_int(random, 0, tw_random_chance(random, 0.5f) ? 24 : 255);
    } else {
        memcpy(bytes + at / 4 * 4, &words[tw_random_int(random, 0, TW_COUNT(words) - 1)], 4);
    }
}

TEST(an_interface_survives_any_bytes_and_any_input_and_works_afterwards) {
    show(list_everything);
    tw_sim *sim = session.run.sim;
    tw_gfx *gfx = tw_gfx_create(tw_game_of(sim), tw_store_sheets(session.store), NULL);
    tw_random random = tw_random_seeded(19);
    const char *rounds = getenv("UI_DAMAGE_ROUNDS");
    for (int round = 0; round < (rounds != NULL ? atoi(rounds) : 300); round++) {
        uint8_t tree[8192];
        const tw_bytes listed = tw_kept_bytes(sim, state->ui.internal.tree);
        assert_in_range(listed.size, 2000, sizeof tree);
        memcpy(tree, listed.bytes, listed.size);
        for (int i = round % 8; i > 0; i--) {
            spoil(&random, tree, listed.size);
        }
        state->ui.internal.tree =
            tw_keep(sim, tree, listed.size - (size_t)(round % 5 == 0 ? round % 1999 : 0));
        spoil(&random, (uint8_t *)&state->ui, sizeof state->ui);
        play_and_draw(gfx, &random, 4);
    }
    tw_gfx_destroy(gfx);
    feed((tw_device_event){TW_DEVICE_FOCUS});
    feed((tw_device_event){TW_DEVICE_FOCUS, .down = true});
    state->is_open = true;
    wait_ticks(3);
    click(tw_v2(160, 100));
    assert_false(state->is_open);
}

int run_damage_tests(void) {
    const struct CMUnitTest tests[] = {
        UI_TEST(an_interface_survives_any_bytes_and_any_input_and_works_afterwards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
