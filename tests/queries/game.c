#define TW_NO_MAIN
#include "game.h"

#include <stdlib.h>
#include <string.h>

#define AT(name) (game_lines.name = __LINE__)

Lines game_lines;
int game_updates;

/* Through a pointer, so that the C library's own is called. */
static void *(*const volatile copy_bytes)(void *, const void *, size_t) = memcpy;

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    AT(start), state->hero.health = 100;
    state->speed = state->divisor = 1;
    state->tenth = 0.1f;
    state->serial = (UINT64_C(1) << 60) + 1;
    state->level = tw_state_take(sim, sizeof(Enemy));
    strcpy(state->name, "Ada");
    *tw_vector_add(sim, &state->scores) = 1;
    *tw_dictionary_put(sim, &state->bag, "arrow") = 3;
    tw_grid_edit(sim, &state->world, -4, 17)->heat = 1;
    tw_grid_edit(sim, &state->world, 500, 500)->heat = 1;
}

static inline __attribute__((always_inline)) void hurt(volatile Hero *hero, int damage) {
    AT(hurt), hero->health -= damage;
}

static void fight(State *state, uint32_t tick) {
    static const Hero rested = {80, ANGRY, {3, 4}};
    if (tick == HURT_TICK) {
        AT(first_hurt), hurt(&state->hero, 30);
        hurt(&state->hero, 0);
        AT(second_hurt), hurt(&state->hero, 5);
    } else if (tick == COPY_TICK) {
        AT(copy), copy_bytes(&state->hero, &rested, sizeof rested);
        static int32_t ones[TW_COUNT(state->wide)];
        memset(ones, 1, sizeof ones);
        AT(fill), copy_bytes(state->wide, ones, sizeof ones);
        state->wide[0] = 0;
    } else if (tick == ASSIGN_TICK) {
        AT(assign), state->hero = (Hero){70, CALM, {5, 6}};
    } else if (tick == DEATH_TICK) {
        state->hero.health = 0;
        state->hero.mood = ASLEEP;
        strcpy(state->name, "Bob");
    }
}

static void breed(tw_sim *sim, State *state, uint32_t tick) {
    for (int i = 0; tick == SPAWN_TICK && i < 2; i++) {
        Enemy *enemy = (AT(take), tw_pool_take(sim, &state->enemies));
        AT(arm), enemy->health = 5 + i;
        enemy->awake = i == 0;
    }
    if (tick == WOUND_TICK) {
        state->enemies.items[1].health = -1;
    } else if (tick == RELEASE_TICK) {
        AT(release), tw_pool_release(&state->enemies, &state->enemies.items[1]);
        state->enemies.items[0].health = -2;
    }
}

static void collect(tw_sim *sim, State *state, uint32_t tick) {
    if (tick == GROW_TICK) {
        for (int i = 0; i < 3000; i++) {
            AT(add), (void)tw_vector_add(sim, &state->scores);
        }
        AT(score), tw_vector_items(sim, &state->scores)[0] = 7;
        for (int i = 0; i < 40; i++) {
            tw_dictionary_put(sim, &state->bag, (char[]){(char)('A' + i), '\0'});
        }
        AT(put), *tw_dictionary_put(sim, &state->bag, "arrow") += 10;
    } else if (tick == HEAT_TICK) {
        AT(heat), tw_grid_edit(sim, &state->world, -4, 17)->heat = 2;
        tw_grid_copy(sim, &state->spare, &state->world);
        AT(reheat), tw_grid_edit(sim, &state->world, -4, 17)->heat = 3;
        AT(fresh), tw_grid_edit(sim, &state->world, 9000, 9000)->heat = 4;
    }
}

static tw_status count(tw_sim *sim, void *data) {
    (void)sim;
    AT(count), ((Timer *)data)->count++;
    return TW_RUNNING;
}

static void play(tw_sim *sim, int haste) {
    State *state = tw_state(sim);
    const uint32_t tick = tw_tick(sim) + 1;
    game_updates++;
    if (state->divisor == 0 && tick % 10 == 0) {
        abort();
    }
    state->x += haste * state->speed * tw_down(sim, 0, "right");
    state->blip = tick % BLIP_PERIOD == BLIP_TICK ? (int32_t)tick : 0;
    state->messages += tw_message_at(sim, 0) != NULL;
    fight(state, tick);
    breed(sim, state, tick);
    collect(sim, state, tick);
    if (tick == TWEEN_TICK) {
        tw_tween(sim, TW_NOW, &state->door, 60, 1, TW_EASE_LINEAR);
        tw_run_process(sim, TW_NOW, "count", &(Timer){0}, sizeof(Timer));
    }
    for (int turn = 0; tick == LOOP_TICK && turn < LOOP_TURNS; turn++) {
        AT(loop), ++*(volatile int32_t *)&state->wide[0];
    }
}

static void update(tw_sim *sim) {
    play(sim, 1);
}

static void update_faster(tw_sim *sim) {
    play(sim, 10);
}

static const tw_process_kind processes[] = {{.name = "count", .update = count}};

TW_GAME(State, .start = start, .update = update, .processes = TW_TABLE(processes))

const tw_game *first_game(void) {
    static tw_game game;
    game = *tw_this_game();
    game.internal.fields = &tw_this_fields;
    return &game;
}

const tw_game *faster_game(void) {
    static tw_game game;
    game = *first_game();
    game.update = update_faster;
    return &game;
}
