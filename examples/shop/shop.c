/* A shop with an inventory, drag and drop and dialogue, in English, Japanese and Arabic. The translations in
 * assets/languages are model-made, and no native speaker has checked them. */
#include <tickwell/tickwell.h>

#include "wares.h"

enum { WARE = 1, OWNED = 2 }; /* The kinds of thing that are dragged. */
enum { SLOTS = 12, STARTING_GOLD = 120, COIN_FRAME = 14 };
typedef enum Line { GREETING, WELCOME, THANKS, TOO_DEAR, BAG_FULL, SOLD, GOSSIP, ADVICE } Line;

static const char *const LINES[] = {
    [GREETING] = TW_TRANSLATABLE("Hoo![pause=20] A customer.[pause=20] What shall I call you?"),
    [WELCOME] = TW_TRANSLATABLE(
        "Welcome, [color=yellow]{name}[/color]! Drag a ware to your bag, or pick it up with [button=x]."),
    [THANKS] = TW_TRANSLATABLE("[color=yellow]{ware}[/color]: a [wave]fine choice[/wave]."),
    [TOO_DEAR] = TW_TRANSLATABLE("I give [shake][color=red]no credit[/color][/shake], {name}."),
    [BAG_FULL] = TW_TRANSLATABLE("Your bag is too full for that."),
    [SOLD] = TW_TRANSLATABLE("Half price, as always.[pause=20] An owl has to eat."),
    [GOSSIP] = TW_TRANSLATABLE("They say that the well in the square [wave]sings at night[/wave]."),
    [ADVICE] = TW_TRANSLATABLE("I buy too. Drag anything back to my shelves."),
};

typedef struct Slot {
    int32_t ware, count;
} Slot;

typedef struct State {
    tw_ui_state ui;
    Slot bag[SLOTS];
    int32_t gold, shelf;
    int32_t offer, mentioned; /* Wares. The first is the one that the dialog asks about, if `is_asking`. */
    float amount;
    Line line;
    int32_t line_ticks;
    char name[32];
    bool is_asking, is_naming, asks_first, unused;
} State;

static const tw_theme_desc THEME =
    TW_THEME_INIT(.text_size = 26, .radius = 6, .padding = 18, .gap = 8, .text = TW_RGB_INIT(0xfbf0d3),
                  .accent = TW_RGB_INIT(0xffd84d), .panel = TW_RGB_INIT(0x260f24),
                  .border = TW_RGB_INIT(0x6e3134), .skin_scale = 2,
                  .skins = {{"frames.aseprite", "panel"},
                            {"frames.aseprite", "button"},
                            {"frames.aseprite", "focused"},
                            {"frames.aseprite", "well"}});

static void say(State *state, Line line) {
    state->line = line;
    state->line_ticks = 0;
}

static int32_t weight_of(const State *state) {
    int32_t weight = 0;
    for (int i = 0; i < SLOTS; i++) {
        weight += state->bag[i].count * WARES[state->bag[i].ware].weight;
    }
    return weight;
}

/* The slot that is wished for if that suits, or else one with more of the same, or an empty one. */
static Slot *room_for(State *state, int32_t ware, int wish) {
    Slot *room = NULL;
    for (int i = SLOTS - 1; i >= 0; i--) {
        Slot *slot = &state->bag[i];
        const bool suits = slot->count == 0 || slot->ware == ware;
        if (suits && i == wish) {
            return slot;
        }
        room = suits && (room == NULL || room->count == 0 || slot->count > 0) ? slot : room;
    }
    return room;
}

static void buy(State *state, int32_t ware, int32_t count, int wish) {
    Slot *slot = room_for(state, ware, wish);
    state->mentioned = ware;
    if (count * WARES[ware].price > state->gold) {
        say(state, TOO_DEAR);
    } else if (slot == NULL || weight_of(state) + count * WARES[ware].weight > MOST_WEIGHT) {
        say(state, BAG_FULL);
    } else {
        state->gold -= count * WARES[ware].price;
        *slot = (Slot){ware, slot->count + count};
        say(state, THANKS);
    }
}

static void sell(State *state, Slot *slot) {
    state->gold += slot->count * WARES[slot->ware].price / 2;
    *slot = (Slot){0};
    say(state, SOLD);
}

static void move(Slot *from, Slot *to) {
    const Slot before = *to;
    const bool stacks = to->count > 0 && to->ware == from->ware;
    *to = (Slot){from->ware, from->count + (stacks ? to->count : 0)};
    *from = stacks ? (Slot){0} : before;
}

static const char *coins(const tw_sim *sim, int32_t count) {
    return TW_PHRASE(sim, TW_PLURAL("{count} coin", "{count} coins"), TW_COUNT_ARG("count", count));
}

static void list_heading(tw_ui ui, State *state) {
    tw_ui_row(ui, &TW_WIDGET(.gap = 24));
    tw_ui_label(ui, "The Night Owl", &TW_WIDGET(.grow = 1, .text_size = 40, .color = THEME.accent));
    tw_ui_label(ui, coins(ui.sim, state->gold), &TW_WIDGET(.picture = "icons.png", .frame = COIN_FRAME));
    tw_ui_language(ui, NULL, &TW_WIDGET(.width = 190, .skin = THEME.skins.button));
    tw_ui_end(ui);
}

static void list_ware(tw_ui ui, State *state, int32_t index) {
    const Ware *ware = &WARES[index];
    if (tw_ui_card(ui, &TW_WIDGET(.tooltip = ware->about, .starts_in_focus = true, .drags_as = WARE,
                                  .payload = index))) {
        state->is_asking = state->asks_first;
        state->offer = index;
        state->amount = 1;
        if (!state->asks_first) {
            buy(state, index, 1, -1);
        }
    }
    tw_ui_picture(ui, "icons.png", index, &TW_WIDGET(.width = 32));
    tw_ui_label(ui, ware->name, &TW_WIDGET(.grow = 1));
    tw_ui_label(ui, tw_verbatim(ui.sim, "%d", (int)ware->price),
                &TW_WIDGET(.picture = "icons.png", .frame = COIN_FRAME,
                           .color = ware->price > state->gold ? TW_RED : THEME.text));
    tw_ui_end(ui);
}

static void list_shelves(tw_ui ui, State *state) {
    tw_ui_drop drop;
    tw_ui_panel(ui, &TW_WIDGET(.width = 0, .grow = 1, .accepts = OWNED));
    if (tw_ui_dropped(ui, &drop)) {
        sell(state, &state->bag[drop.payload]);
    }
    tw_ui_tabs(ui, &state->shelf, "Potions|Gear|Food", NULL);
    tw_ui_scroll(ui, &TW_WIDGET(.grow = 1, .gap = 4));
    for (int32_t i = 0; i < TW_COUNT(WARES); i++) {
        if (WARES[i].shelf == state->shelf) {
            list_ware(ui, state, i);
        }
    }
    tw_ui_end(ui);
    tw_ui_end(ui);
}

static void list_slot(tw_ui ui, State *state, int index) {
    Slot *slot = &state->bag[index];
    const bool is_full = slot->count > 0;
    tw_ui_drop drop;
    tw_ui_stack(ui, &TW_WIDGET(.width = 60, .height = 60, .padding = 4,
                               .tooltip = is_full ? WARES[slot->ware].name : NULL, .skin = THEME.skins.well,
                               .drags_as = is_full ? OWNED : 0, .accepts = WARE | OWNED, .payload = index));
    if (tw_ui_dropped(ui, &drop)) {
        drop.kind == WARE ? buy(state, drop.payload, 1, index) : move(&state->bag[drop.payload], slot);
    }
    tw_ui_picture(ui, slot->count > 0 ? "icons.png" : NULL, slot->ware, &TW_WIDGET(.width = 48));
    if (slot->count > 1) {
        tw_ui_label(ui, tw_verbatim(ui.sim, "%d", (int)slot->count),
                    &TW_WIDGET(.across = TW_PLACE_END, .down = TW_PLACE_END, .text_size = 22,
                               .background = THEME.panel));
    }
    tw_ui_end(ui);
}

static void list_bag(tw_ui ui, State *state) {
    tw_ui_panel(ui, &TW_WIDGET(.justify = TW_PLACE_CENTER));
    tw_ui_label(ui, "Your bag", &TW_WIDGET(.color = THEME.accent));
    tw_ui_grid(ui, 6, &TW_WIDGET(.gap = 4));
    for (int i = 0; i < SLOTS; i++) {
        list_slot(ui, state, i);
    }
    tw_ui_end(ui);
    tw_ui_progress(ui, (float)weight_of(state) / MOST_WEIGHT,
                   &TW_WIDGET(.detail = TW_PHRASE(ui.sim, "Weight: {weight} of {most}",
                                                  TW_NUMBER_ARG("weight", weight_of(state)),
                                                  TW_NUMBER_ARG("most", MOST_WEIGHT))));
    tw_ui_toggle(ui, "Ask before buying", &state->asks_first, NULL);
    tw_ui_end(ui);
}

/* It types for as long in every language, so state does not depend on which one is read. */
static void list_dialogue(tw_ui ui, State *state) {
    const int32_t duration = tw_string_steps(ui.sim, &TW_TEXT(.markup = true), LINES[state->line]);
    const bool is_speaking = state->line_ticks < duration;
    state->line_ticks += is_speaking;
    tw_ui_row(ui, &TW_WIDGET(.height = 112, .padding = 16, .gap = 16, .skin = THEME.skins.panel));
    tw_ui_picture(ui, "keeper.png", tw_tick(ui.sim) % 200 < 8, &TW_WIDGET(.width = 64));
    tw_ui_label(ui,
                TW_PHRASE(ui.sim, LINES[state->line], TW_TEXT_ARG("name", state->name),
                          TW_PHRASE_ARG("ware", WARES[state->mentioned].name)),
                &TW_WIDGET(.width = 0, .grow = 1, .markup = true,
                           .hidden = 1 - (float)state->line_ticks / (float)duration));
    if (tw_ui_button(ui, "Talk", &TW_WIDGET(.width = 120))) {
        is_speaking ? (void)(state->line_ticks = duration)
                    : say(state, state->line == GOSSIP ? ADVICE : GOSSIP);
    }
    tw_ui_end(ui);
    state->is_naming = state->line == GREETING && !is_speaking;
}

static void ask_name(tw_ui ui, State *state) {
    tw_ui_dialog(ui, "What is your name?", &TW_WIDGET(.width = 420, .offset = {0, -80}));
    tw_ui_field(ui, NULL, state->name, sizeof state->name, &TW_WIDGET(.detail = "Type it here"));
    const bool is_entered = tw_ui_submitted(ui);
    const bool has_name = state->name[0] != '\0';
    if (tw_ui_button(ui, "That is me", &TW_WIDGET(.disabled = !has_name)) || (is_entered && has_name)) {
        say(state, WELCOME);
    }
    tw_ui_language(ui, "Language", NULL);
    tw_ui_end(ui);
}

static void ask_amount(tw_ui ui, State *state) {
    const Ware *ware = &WARES[state->offer];
    const int32_t count = tw_to_int(state->amount);
    tw_ui_dialog(ui, ware->name, &TW_WIDGET(.width = 460));
    tw_ui_row(ui, &TW_WIDGET(.gap = 16));
    tw_ui_picture(ui, "icons.png", state->offer, &TW_WIDGET(.width = 64));
    tw_ui_label(ui, ware->about, NULL);
    tw_ui_end(ui);
    tw_ui_slider(ui, "How many?", &state->amount, 1, 9, 1, NULL);
    tw_ui_row(ui, NULL);
    const bool buys = tw_ui_button(
        ui, "Buy",
        &TW_WIDGET(.grow = 1, .detail = coins(ui.sim, count * ware->price), .starts_in_focus = true));
    const bool cancels = tw_ui_button(ui, "Cancel", NULL) || tw_ui_back(ui);
    tw_ui_end(ui);
    tw_ui_end(ui);
    if (buys) {
        buy(state, state->offer, count, -1);
    }
    state->is_asking = !buys && !cancels;
}

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    state->gold = STARTING_GOLD;
    state->asks_first = true;
    state->bag[0] = (Slot){APPLE, 3};
    state->bag[1] = (Slot){KEY, 1};
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    const tw_ui ui = tw_ui_begin(sim, &state->ui, &TW_UI(&THEME));
    tw_ui_column(ui, &TW_WIDGET(.max_width = 1100, .across = TW_PLACE_FILL, .down = TW_PLACE_FILL,
                                .max_height = 640, .padding = 16));
    list_heading(ui, state);
    tw_ui_row(ui, &TW_WIDGET(.grow = 1));
    list_shelves(ui, state);
    list_bag(ui, state);
    tw_ui_end(ui);
    list_dialogue(ui, state);
    tw_ui_end(ui);
    if (state->is_naming) {
        ask_name(ui, state);
    } else if (state->is_asking) {
        ask_amount(ui, state);
    }
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    tw_draw_ui(gfx, &state->ui, &THEME);
}

static const tw_asset assets[] = {
    {"icons.png", 16, 16, TW_FILTER_NEAREST},         {"keeper.png", 32, 32, TW_FILTER_NEAREST},
    {"frames.aseprite", .filter = TW_FILTER_NEAREST}, {"latin.ttf", .fallback = "arabic.ttf"},
    {"arabic.ttf", .fallback = "japanese.ttf"},
};

TW_GAME(State, .title = "Shop", .background = TW_RGB_INIT(0x120c24), .start = start, .update = update,
        .draw = draw, .assets = TW_TABLE(assets), .font = "latin.ttf", .widens = true)
