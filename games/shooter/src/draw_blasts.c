/* Explosions and floating scores. */
#include "draw.h"

enum { BLAST_FRAMES = 12, IMPACT_FRAMES = 4, IMPACT_FRAME_TICKS = 2, POPUP_LIFE = MILLISECONDS(800) };

static const struct {
    int32_t sheet;
    int32_t life;
    float reach;
} LOOKS[BLAST_KINDS] = {
    [BLAST_SMALL] = {SHEET_BLAST_SMALL, MILLISECONDS(400), 26},
    [BLAST_MEDIUM] = {SHEET_BLAST_MEDIUM, MILLISECONDS(600), 46},
    [BLAST_LARGE] = {SHEET_BLAST_LARGE, MILLISECONDS(800), 80},
};

static bool is_younger(const World *world, const Mark *mark, int32_t life) {
    return mark->born > 0 && world->time - mark->born < life;
}

static void draw_blast(tw_gfx *gfx, const Mark *blast, int32_t age) {
    const tw_vec2 at = {blast->x, blast->y};
    const int32_t life = LOOKS[blast->value].life;
    const float reach = LOOKS[blast->value].reach;
    const float progress = (float)age / (float)life;
    draw_light(gfx, at, reach * 2.4f, tw_color_fade(ORANGE, 1 - progress));
    if (blast->value != BLAST_SMALL && progress < 0.4f) {
        draw_ring(gfx, at, reach * tw_sqrt(progress * 2.5f) * 0.8f, 1,
                  tw_color_fade(YELLOW, 1 - progress * 2.5f));
    }
    tw_draw_sprite(gfx, &TW_SPRITE(.sheet = sheet(gfx, LOOKS[blast->value].sheet),
                                   .frame = age * BLAST_FRAMES / life, .position = at,
                                   .flip = blast->x % 2 ? TW_FLIP_X : TW_FLIP_NONE));
}

void draw_blasts(tw_gfx *gfx, const World *world) {
    const Effects *effects = &world->effects;
    for (uint32_t slot = 0; slot < BLAST_SLOTS; slot++) {
        const Mark *blast = &effects->blasts[(effects->blast_count + slot) % BLAST_SLOTS];
        if (is_younger(world, blast, LOOKS[blast->value].life)) {
            draw_blast(gfx, blast, world->time - blast->born);
        }
    }
    for (int32_t kind = BLAST_SMALL; kind <= BLAST_LARGE; kind++) {
        tw_draw_particles(gfx, &effects->sparks, &SPARKS[kind]);
    }
    for (const Mark *impact = effects->impacts; impact < effects->impacts + IMPACT_SLOTS; impact++) {
        if (is_younger(world, impact, IMPACT_FRAMES * IMPACT_FRAME_TICKS)) {
            const int32_t frame = (world->time - impact->born) / IMPACT_FRAME_TICKS;
            draw_frame(gfx, SHEET_IMPACT, frame, (tw_vec2){impact->x, impact->y});
        }
    }
}

static void draw_collected(tw_gfx *gfx, const World *world, int player) {
    static const char *const NAMES[] = {"SPREAD", "LANCE", "SEEKER", "NOVA", "1UP"};
    const Mark *collected = &world->effects.collected[player];
    if (is_younger(world, collected, POPUP_LIFE)) {
        const float age = (float)(world->time - collected->born);
        const tw_vec2 ship = tw_smooth(gfx, &world->ships[player].position);
        const tw_color color = pickup_color(collected->value);
        draw_ring(gfx, ship, 8 + age * 1.5f, 1, tw_color_fade(color, tw_max(1 - age / 14, 0)));
        draw_label(gfx, NAMES[collected->value], (tw_vec2){ship.x, ship.y - 20 - age / 6}, color);
    }
}

void draw_popups(tw_gfx *gfx, const World *world) {
    const Effects *effects = &world->effects;
    for (const Mark *popup = effects->popups; popup < effects->popups + POPUP_SLOTS; popup++) {
        if (is_younger(world, popup, POPUP_LIFE)) {
            const int32_t age = world->time - popup->born;
            const tw_vec2 at = {popup->x, popup->y - (float)age / 4};
            draw_number(gfx, SHEET_SMALL_DIGITS, popup->value, 1, at, age % 8 < 4 ? SNOW : YELLOW);
        }
    }
    for (int player = 0; player < MAX_SHIPS; player++) {
        draw_collected(gfx, world, player);
    }
}
