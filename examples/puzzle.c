/* A whole puzzle game for the mouse: wrapped and coloured text, buttons, dragging, undo and redo, a choice of
 * levels, and saved progress.
 * Controls: drag each lodger to a window. Hold U to undo and R to redo; Escape goes back. */
#include <stdio.h>
#include <string.h>

#include <tickwell/tickwell.h>

enum { ADA, BRAM, CLEO, DOV, EDIE, FINN, MAX_LODGERS };
enum { STREET = -1, NOBODY = -1, MAX_CLUES = 7, MAX_UNDO = 256, CHIME_FRAMES = 12000 };

/* How one lodger's room stands to another's. For FLOOR, `other` is a floor, and 0 is the ground. */
typedef enum { FLOOR, JUST_ABOVE, HIGHER, NEXT_DOOR, APART, LEFT_OF } Rule;

typedef struct {
    int who;
    Rule rule;
    int other;
    const char *text;
} Clue;

typedef struct {
    const char *name;
    int floors, across, lodgers;
    const char *story, *ending;
    Clue clues[MAX_CLUES];
} House;

/* Each has one solution. */
static const House houses[] = {
    {"The Thin House",
     3,
     1,
     3,
     "Three strangers step off the last tram, and you have three rooms, one on top of another. Drag each of "
     "them to a window.",
     "By morning they are sharing a teapot. It is a pity about the roof.",
     {{ADA, HIGHER, CLEO, "*Ada* watches the stars, and must be higher up than *Cleo*."},
      {CLEO, JUST_ABOVE, BRAM, "*Cleo* wants to be right above *Bram*, whose oven warms the floor."}}},
    {"Eel Cottage",
     2,
     2,
     4,
     "The roof of the Thin House has left for the coast. The three move on, and a man with a tuba follows.",
     "The tuba proves good for calling eels. Rather too good.",
     {{DOV, APART, ADA, "*Dov* plays all day while *Ada* sleeps. They can't share a wall or a ceiling."},
      {BRAM, JUST_ABOVE, DOV, "*Bram* kneads in time to it, right above *Dov*."},
      {CLEO, LEFT_OF, BRAM, "*Cleo* paints sunsets, so she must be further left than *Bram*."}}},
    {"The Old Ropery",
     2,
     3,
     5,
     "It is long, dry and free of eels. There is even a room to spare, once Edie has moved in.",
     "All is well until the bees find the bakery.",
     {{EDIE, FLOOR, 1, "*Edie* keeps bees on the top floor."},
      {EDIE, NEXT_DOOR, BRAM, "*Bram* lives next door to *Edie*, for the honey."},
      {ADA, APART, EDIE, "*Ada* was stung, and shares no wall or ceiling with *Edie*."},
      {ADA, JUST_ABOVE, CLEO, "*Cleo* holds the ladder, right below *Ada*."},
      {DOV, LEFT_OF, BRAM, "*Dov* is further left than *Bram*."}}},
    {"Signal Tower",
     3,
     2,
     6,
     "Six rooms, and with Finn the postman, six lodgers.",
     "Every night the tuba steers a ship into the harbour. Not always the right harbour.",
     {{FINN, FLOOR, 0, "*Finn* has had enough of stairs: the ground floor."},
      {ADA, JUST_ABOVE, EDIE, "*Ada* forgives *Edie*, from right above her."},
      {EDIE, HIGHER, BRAM, "*Edie* is higher up than *Bram*."},
      {CLEO, APART, FINN, "*Cleo* dreads bills, and shares no wall or ceiling with *Finn*."},
      {DOV, HIGHER, CLEO, "*Dov* is higher up than *Cleo*."},
      {BRAM, LEFT_OF, EDIE, "*Bram* is further left than *Edie*."}}},
    {"Nine Windows",
     3,
     3,
     6,
     "They have bought a house of their own, and ask one last favour.",
     "Nobody moves again. Three rooms are left over, and one of them has your name on the door.",
     {{BRAM, NEXT_DOOR, FINN, "*Bram* is next door to *Finn*."},
      {CLEO, JUST_ABOVE, FINN, "*Cleo* has paid up, and is right above *Finn*."},
      {ADA, HIGHER, DOV, "*Ada* is higher up than *Dov*."},
      {DOV, NEXT_DOOR, CLEO, "*Dov* serenades *Cleo* from next door."},
      {EDIE, LEFT_OF, CLEO, "*Edie* is further left than *Cleo*."},
      {ADA, JUST_ABOVE, EDIE, "*Ada* has taken to bees: right above *Edie*."},
      {BRAM, LEFT_OF, DOV, "*Bram* is further left than *Dov*."}}},
};

static const struct {
    const char *name;
    uint32_t coat, hair, skin;
} lodgers[MAX_LODGERS] = {{"Ada", 0x5b7fe0, 0x2a1c24, 0xb97a56},  {"Bram", 0xe9e2d4, 0x9a5a2c, 0xf2c29b},
                          {"Cleo", 0xd9527a, 0x33203c, 0xe5ab80}, {"Dov", 0x3f9d7c, 0x1e1a20, 0x8d5a3c},
                          {"Edie", 0xe08a2e, 0xcfcfda, 0xf5cdb0}, {"Finn", 0x8a62c9, 0xd2572b, 0xf0bd98}};

#define INK TW_RGB(0xe6e0d4)
#define FAINT TW_RGB(0x9a9bb8)
#define LAMP TW_RGB(0xffd37a)
#define PANEL TW_RGB(0x1a1c33)
#define BUTTON TW_RGB(0x30345a)

static const tw_vec2 room_size = {108, 104};
static const tw_vec2 doorstep = {750, 430}; /* The middle of the foot of the house. */
static const tw_rect back_button = {24, 484, 120, 36};
static const tw_rect undo_button = {156, 484, 100, 36};
static const tw_rect redo_button = {268, 484, 100, 36};
static const tw_rect next_button = {396, 484, 120, 36};

/* All that a move changes. Undo is a list of these, and a place in that list. */
typedef struct {
    int32_t rooms[MAX_LODGERS]; /* From the bottom left, floor by floor; or STREET. */
} Plan;

typedef struct {
    Plan plans[MAX_UNDO];
    int32_t now, newest;
    int32_t house, carried;
    int32_t undo_held, redo_held;
    int32_t solved_ticks;
    tw_vec2 places[MAX_LODGERS];
} State;

/* The rules */

static bool is_placed(const Clue *clue, const Plan *plan) {
    return plan->rooms[clue->who] != STREET && (clue->rule == FLOOR || plan->rooms[clue->other] != STREET);
}

static bool is_met(const House *house, const Clue *clue, const Plan *plan) {
    const int room = plan->rooms[clue->who];
    const int other = clue->rule == FLOOR ? clue->other * house->across : plan->rooms[clue->other];
    const int up = room / house->across - other / house->across;
    const int right = room % house->across - other % house->across;
    const bool holds[] = {[FLOOR] = up == 0,
                          [JUST_ABOVE] = up == 1 && right == 0,
                          [HIGHER] = up > 0,
                          [NEXT_DOOR] = up == 0 && right * right == 1,
                          [APART] = up * up + right * right > 1,
                          [LEFT_OF] = right < 0};
    return is_placed(clue, plan) && holds[clue->rule];
}

/* Every lodger is in some clue, so nobody is then left in the street. */
static bool is_solved(const House *house, const Plan *plan) {
    for (int i = 0; i < MAX_CLUES && house->clues[i].text != NULL; i++) {
        if (!is_met(house, &house->clues[i], plan)) {
            return false;
        }
    }
    return true;
}

static int lodger_in(const Plan *plan, int room) {
    for (int who = 0; who < MAX_LODGERS; who++) {
        if (plan->rooms[who] == room) {
            return who;
        }
    }
    return NOBODY;
}

/* Whoever had the room takes the mover's old place. A move forgets what could be redone. */
static void move(State *state, int who, int room) {
    Plan plan = state->plans[state->now];
    if (room != STREET && lodger_in(&plan, room) != NOBODY) {
        plan.rooms[lodger_in(&plan, room)] = plan.rooms[who];
    }
    plan.rooms[who] = room;
    if (state->now == MAX_UNDO - 1) {
        memmove(state->plans, state->plans + 1, (size_t)state->now-- * sizeof plan);
    }
    state->newest = ++state->now;
    state->plans[state->now] = plan;
}

/* The fewest moves in which a house was solved, or zero. */
static int best_of(const tw_sim *sim, int house) {
    return (int)tw_saved_int(sim, houses[house].name, 0);
}

static bool is_open(const tw_sim *sim, int house) {
    return house == 0 || best_of(sim, house - 1) > 0;
}

/* Where things are, for both `update` and `draw` */

static tw_rect card_area(int house) {
    return (tw_rect){34 + 180 * (float)house, 270, 172, 236};
}

static tw_rect room_area(const House *house, int room) {
    const int floor = room / house->across;
    return (tw_rect){doorstep.x + room_size.x * ((float)(room % house->across) - (float)house->across / 2),
                     doorstep.y - room_size.y * (float)(floor + 1), room_size.x, room_size.y};
}

static tw_vec2 place_of(const House *house, int who, int room) {
    return room != STREET ? tw_rect_center(room_area(house, room))
                          : tw_v2(doorstep.x + 66 * ((float)who - (float)(house->lodgers - 1) / 2), 482);
}

static int room_at(const House *house, tw_vec2 point) {
    for (int room = 0; room < house->floors * house->across; room++) {
        if (tw_rect_contains(room_area(house, room), point)) {
            return room;
        }
    }
    return STREET;
}

/* Playing */

static void start(tw_sim *sim) {
    float *chime = tw_scratch(sim, CHIME_FRAMES * sizeof *chime);
    for (int i = 0; i < CHIME_FRAMES; i++) {
        chime[i] = 0.25f * tw_sin((float)i * 0.06f) * tw_exp((float)i * -6 / CHIME_FRAMES);
    }
    tw_set_sound(sim, "chime", &(tw_samples){chime, CHIME_FRAMES});
}

static void chime(tw_sim *sim, float pitch) {
    tw_play_sound(sim, &TW_SOUND("chime", .pitch = pitch));
}

static void visit(tw_sim *sim, int house) {
    State *state = tw_state(sim);
    *state = (State){.house = house, .carried = NOBODY};
    for (int who = 0; who < MAX_LODGERS; who++) {
        state->plans[0].rooms[who] = STREET;
        state->places[who] = place_of(&houses[house], who, STREET);
    }
    tw_scene_change(sim, "house");
}

static bool is_hovered(const tw_sim *sim, tw_rect area) {
    return tw_pointer_inside(sim) && tw_rect_contains(area, tw_pointer(sim));
}

/* This runs before the scene's update, in which anything that can be clicked may show a hand instead. */
static void reset_cursor(tw_sim *sim) {
    tw_set_cursor(sim, TW_CURSOR_ARROW);
}

static bool clicked(tw_sim *sim, tw_rect area) {
    if (is_hovered(sim, area)) {
        tw_set_cursor(sim, TW_CURSOR_HAND);
    }
    return tw_clicked(sim, TW_MOUSE_LEFT, area);
}

static void update_town(tw_sim *sim) {
    for (int house = 0; house < TW_COUNT(houses); house++) {
        if (is_open(sim, house) && clicked(sim, card_area(house))) {
            visit(sim, house);
        }
    }
}

static void drag_lodgers(tw_sim *sim, State *state, const House *house) {
    const int32_t *rooms = state->plans[state->now].rooms;
    for (int who = 0; who < house->lodgers; who++) {
        if (clicked(sim, tw_rect_around(place_of(house, who, rooms[who]), tw_v2(66, 92)))) {
            state->carried = who;
        }
    }
    if (state->carried != NOBODY) {
        tw_set_cursor(sim, TW_CURSOR_HAND);
    }
    if (state->carried != NOBODY && !tw_key_down(sim, TW_MOUSE_LEFT)) {
        const int room = room_at(house, tw_pointer(sim));
        if (room != rooms[state->carried]) {
            move(state, state->carried, room);
            chime(sim, 1);
        }
        state->carried = NOBODY;
    }
}

static void undo_or_redo(tw_sim *sim, State *state) {
    const bool undo =
        tw_repeated(sim, 0, "undo", &state->undo_held) || (state->now > 0 && clicked(sim, undo_button));
    const bool redo = tw_repeated(sim, 0, "redo", &state->redo_held) ||
                      (state->now < state->newest && clicked(sim, redo_button));
    const int step = (redo && state->now < state->newest) - (undo && state->now > 0);
    if (step != 0) {
        state->now += step;
        chime(sim, step > 0 ? 1 : 0.75f);
    }
}

static void celebrate(tw_sim *sim, State *state) {
    static const float tune[] = {1.25f, 1.5f, 2};
    const int note = state->solved_ticks / 8 - 1;
    if (state->solved_ticks % 8 == 0 && note < TW_COUNT(tune)) {
        chime(sim, tune[note]);
    }
    const int best = best_of(sim, state->house);
    if (best == 0 || state->now < best) {
        tw_save_int(sim, houses[state->house].name, state->now);
    }
}

static void update_house(tw_sim *sim) {
    State *state = tw_state(sim);
    const House *house = &houses[state->house];
    drag_lodgers(sim, state, house);
    undo_or_redo(sim, state);
    const Plan *plan = &state->plans[state->now];
    for (int who = 0; who < house->lodgers; who++) {
        const tw_vec2 goal = who == state->carried ? tw_pointer(sim) : place_of(house, who, plan->rooms[who]);
        state->places[who] = tw_vec2_lerp(state->places[who], goal, who == state->carried ? 0.7f : 0.3f);
    }
    state->solved_ticks = is_solved(house, plan) ? state->solved_ticks + 1 : 0;
    if (state->solved_ticks > 0) {
        celebrate(sim, state);
    }

    const bool next = state->solved_ticks > 0 && clicked(sim, next_button);
    if (next && state->house + 1 < TW_COUNT(houses)) {
        visit(sim, state->house + 1);
    } else if (next || tw_pressed(sim, 0, "back") || clicked(sim, back_button)) {
        tw_scene_change(sim, "town");
    }
}

/* Drawing */

static void draw_box(tw_gfx *gfx, tw_rect area, float radius, tw_color color) {
    tw_draw_shape(gfx, &TW_SHAPE(tw_rect_center(area), tw_rect_size(area), radius, .color = color));
}

static void draw_label(tw_gfx *gfx, tw_vec2 middle, tw_color color, const char *label) {
    tw_draw_text(gfx, &TW_TEXT(middle, 20, color, TW_ALIGN_CENTER, .valign = TW_VALIGN_MIDDLE), "%s", label);
}

static void draw_button(tw_gfx *gfx, tw_rect area, const char *label, bool enabled) {
    const bool hovered = enabled && is_hovered(tw_sim_of(gfx), area);
    draw_box(gfx, area, 8, tw_color_fade(hovered ? TW_RGB(0x4a508a) : BUTTON, enabled ? 1 : 0.4f));
    draw_label(gfx, tw_rect_center(area), tw_color_fade(INK, enabled ? 1 : 0.3f), label);
}

static void draw_sky(tw_gfx *gfx) {
    tw_set_screen(gfx);
    tw_random random = tw_random_seeded(7);
    for (int i = 0; i < 90; i++) {
        const tw_vec2 star = tw_random_point(&random, (tw_rect){0, 0, 960, 430});
        tw_draw_circle(gfx, star, tw_random_float(&random, 0.6f, 1.6f), tw_color_fade(INK, 0.35f));
    }
    tw_draw_circle(gfx, tw_v2(904, 54), 26, INK);
    tw_draw_circle(gfx, tw_v2(892, 46), 23, tw_game_of(tw_sim_of(gfx))->background);
}

/* `lit` has a bit for each room. */
static void draw_building(tw_gfx *gfx, const House *house, unsigned lit) {
    static const uint32_t bricks[] = {0x8c4f4a, 0x4f7078, 0x86694a, 0x6b6488, 0x9a5a52};
    const tw_vec2 size = {room_size.x * (float)house->across + 16, room_size.y * (float)house->floors + 8};
    const tw_rect wall = {doorstep.x - size.x / 2, doorstep.y - size.y, size.x, size.y};
    const float right = wall.x + wall.width;
    const tw_vec2 roof[] = {
        {wall.x - 14, wall.y}, {wall.x + 40, wall.y - 54}, {right - 40, wall.y - 54}, {right + 14, wall.y}};
    tw_draw_rect(gfx, (tw_rect){wall.x + 24, wall.y - 72, 22, 60}, TW_RGB(0x5e3a40));
    tw_draw_rect(gfx, wall, TW_RGB(bricks[(house - houses) % TW_COUNT(bricks)]));
    tw_draw_polygon(gfx, roof, TW_COUNT(roof), TW_RGB(0x454a75));
    for (int room = 0; room < house->floors * house->across; room++) {
        const tw_vec2 at = tw_rect_center(room_area(house, room));
        draw_box(gfx, tw_rect_around(tw_v2(at.x, at.y - 10), tw_v2(78, 70)), 8, TW_RGB(0x2b2238));
        draw_box(gfx, tw_rect_around(tw_v2(at.x, at.y - 10), tw_v2(70, 62)), 5,
                 (lit >> room & 1) != 0 ? LAMP : TW_RGB(0x363c66));
        draw_box(gfx, tw_rect_around(tw_v2(at.x, at.y + 24), tw_v2(88, 6)), 3, TW_RGB(0xd8c8b0));
    }
}

static void draw_lodger(tw_gfx *gfx, int who, tw_vec2 at, bool happy) {
    draw_box(gfx, (tw_rect){at.x - 19, at.y + 1, 38, 20}, 8, TW_RGB(lodgers[who].coat));
    tw_draw_circle(gfx, tw_v2(at.x, at.y - 18), who % 2 == 0 ? 19 : 16, TW_RGB(lodgers[who].hair));
    tw_draw_circle(gfx, tw_v2(at.x, at.y - 12), 15, TW_RGB(lodgers[who].skin));
    if (happy) {
        tw_draw_circle(gfx, tw_v2(at.x, at.y - 8), 6, TW_RGB(0x7a3030));
        tw_draw_rect(gfx, (tw_rect){at.x - 7, at.y - 15, 14, 7}, TW_RGB(lodgers[who].skin));
    } else {
        draw_box(gfx, (tw_rect){at.x - 4, at.y - 7, 8, 3}, 1.5f, TW_RGB(0x7a3030));
    }
    tw_draw_circle(gfx, tw_v2(at.x - 6, at.y - 14), 2, PANEL);
    tw_draw_circle(gfx, tw_v2(at.x + 6, at.y - 14), 2, PANEL);
    draw_label(gfx, tw_v2(at.x, at.y + 39), TW_WHITE, lodgers[who].name);
}

static void draw_town(tw_gfx *gfx) {
    const tw_sim *sim = tw_sim_of(gfx);
    draw_sky(gfx);
    tw_draw_text(gfx, &TW_TEXT({480, 36}, 60, LAMP, TW_ALIGN_CENTER), "Lodgers");
    tw_draw_text(
        gfx,
        &TW_TEXT({480, 116}, 20, INK, TW_ALIGN_CENTER, .wrap = 760, .line_spacing = 1.3f, .accent = LAMP),
        "You let rooms in a harbour town where everybody is particular. *Drag each lodger to a window* so "
        "that "
        "every wish on the list comes true. Drop one on another and they swap. Left and right are as you see "
        "them from the street, and you can always *undo*.");
    for (int i = 0; i < TW_COUNT(houses); i++) {
        const tw_rect card = card_area(i);
        const float middle = tw_rect_center(card).x;
        const bool open = is_open(sim, i);
        draw_box(gfx, card, 12, open && is_hovered(sim, card) ? BUTTON : PANEL);
        tw_set_camera(gfx, &(tw_camera){{doorstep.x, doorstep.y - 125}, TW_ZOOM(0.4f), .viewport = card});
        draw_building(gfx, &houses[i], best_of(sim, i) > 0 ? ~0U : 0);
        tw_set_screen(gfx);
        draw_box(gfx, card, 12, tw_color_fade(PANEL, open ? 0 : 0.7f));
        char best[32];
        snprintf(best, sizeof best, "%d moves", best_of(sim, i));
        draw_label(gfx, tw_v2(middle, 462), open ? INK : FAINT, houses[i].name);
        draw_label(gfx, tw_v2(middle, 486), open ? LAMP : FAINT,
                   best_of(sim, i) > 0 ? best : (open ? "To let" : "Locked"));
    }
}

static void draw_clues(tw_gfx *gfx, const State *state, const House *house) {
    const Plan *plan = &state->plans[state->now];
    tw_draw_rect(gfx, (tw_rect){0, 0, 540, 540}, PANEL);
    tw_draw_text(gfx, &TW_TEXT({24, 18}, 40, LAMP), "%s", house->name);
    tw_draw_text(gfx, &TW_TEXT({516, 32}, 20, FAINT, TW_ALIGN_RIGHT), "Moves: %d", state->now);
    tw_text_desc text = TW_TEXT({24, 70}, 20, FAINT, .wrap = 492, .line_spacing = 1.1f, .accent = LAMP);
    text.position.y += tw_draw_string(gfx, &text, house->story).y + 18;
    for (int i = 0; i < MAX_CLUES && house->clues[i].text != NULL; i++) {
        const Clue *clue = &house->clues[i];
        const tw_vec2 at = {34, text.position.y + 9};
        if (is_met(house, clue, plan)) {
            tw_draw_line(gfx, tw_v2(at.x - 8, at.y), tw_v2(at.x - 1, at.y + 7), 3, TW_GREEN);
            tw_draw_line(gfx, tw_v2(at.x - 3, at.y + 7), tw_v2(at.x + 8, at.y - 7), 3, TW_GREEN);
        } else if (is_placed(clue, plan)) {
            tw_draw_line(gfx, tw_v2(at.x - 7, at.y - 7), tw_v2(at.x + 7, at.y + 7), 3, TW_RED);
            tw_draw_line(gfx, tw_v2(at.x - 7, at.y + 7), tw_v2(at.x + 7, at.y - 7), 3, TW_RED);
        } else {
            tw_draw_shape(gfx, &TW_SHAPE(at, .radius = 7, .outline = 2, .color = FAINT));
        }
        const tw_text_desc line =
            TW_TEXT({56, text.position.y}, 20, INK, .wrap = 460, .line_spacing = 1.1f, .accent = LAMP);
        text.position.y += tw_draw_string(gfx, &line, clue->text).y + 12;
    }
    text.position.y += 6;
    text.color = TW_RGB(0x8fe0a0);
    text.hidden = 1 - (float)state->solved_ticks / (float)strlen(house->ending);
    tw_draw_string(gfx, &text, house->ending);
}

static void draw_house(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const House *house = &houses[state->house];
    unsigned lit = 0;
    for (int room = 0; room < house->floors * house->across; room++) {
        const bool offered = state->carried != NOBODY && room == room_at(house, tw_pointer(tw_sim_of(gfx)));
        lit |= (unsigned)(offered || lodger_in(&state->plans[state->now], room) != NOBODY) << room;
    }
    draw_sky(gfx);
    tw_draw_rect(gfx, (tw_rect){0, doorstep.y, 960, 110}, TW_RGB(0x2c2f4d));
    draw_building(gfx, house, lit);
    draw_clues(gfx, state, house);
    draw_button(gfx, back_button, "Town", true);
    draw_button(gfx, undo_button, "Undo", state->now > 0);
    draw_button(gfx, redo_button, "Redo", state->now < state->newest);
    draw_button(gfx, next_button, "Next", state->solved_ticks > 0);
    for (int who = 0; who < house->lodgers; who++) {
        tw_set_layer(gfx, who == state->carried);
        draw_lodger(gfx, who, tw_smooth(gfx, &state->places[who]), state->solved_ticks > 0);
    }
}

static const tw_action actions[] = {{"undo", {TW_KEY_U, TW_KEY_BACKSPACE, TW_MOUSE_RIGHT}},
                                    {"redo", {TW_KEY_R}}};

static const tw_scene scenes[] = {{"town", .update = update_town, .draw = draw_town},
                                  {"house", .update = update_house, .draw = draw_house}};

/* It has buttons of its own, and those for a touch screen would cover the lodgers. */
TW_GAME(State, .title = "Lodgers", .background = TW_RGB_INIT(0x232747), .start = start,
        .update = reset_cursor, .actions = TW_TABLE(actions), .scenes = TW_TABLE(scenes), .touch.off = true)
