/* Images that have been damaged or edited by hand, in their bytes and in their types. */
#include "carry/game.h"

#include <stdlib.h>

#include "draw/gfx.h"
#include "sim/carry/records.h"
#include "sim/private.h"

/* An image all of whose memory may be written. Each thing is a block of its own, for the sanitizer. */
typedef struct Copy {
    tw_image image;
    struct {
        const tw_type *original;
        tw_type *copy;
    } types[256];
    int type_count;
    void *blocks[1024];
    int block_count;
} Copy;

static Copy copy;

static void *duplicate(const void *bytes, size_t size) {
    assert_true(copy.block_count < TW_COUNT(copy.blocks));
    void *block = copy.blocks[copy.block_count++] = malloc(size);
    return size > 0 ? memcpy(block, bytes, size) : block;
}

/* NOLINTNEXTLINE(misc-no-recursion): types hold types. */
static tw_type *copy_type(const tw_type *type) {
    for (int i = 0; i < copy.type_count; i++) {
        if (copy.types[i].original == type) {
            return copy.types[i].copy;
        }
    }
    if (type == NULL) {
        return NULL;
    }
    tw_type *made = copy.types[copy.type_count].copy = duplicate(type, sizeof *type);
    copy.types[copy.type_count++].original = type;
    made->item = copy_type(type->item);
    made->key = copy_type(type->key);
    if (type->members != NULL) {
        tw_member *members = duplicate(type->members, type->count * sizeof *members);
        for (uint32_t i = 0; i < type->count; i++) {
            members[i].type = copy_type(members[i].type);
        }
        made->members = members;
    } else if (type->constants != NULL) {
        made->constants = duplicate(type->constants, type->count * sizeof(tw_constant));
    }
    return made;
}

static void forget_copy(void) {
    while (copy.block_count > 0) {
        free(copy.blocks[--copy.block_count]);
    }
    tw_image_free(&copy.image);
    copy.type_count = 0;
}

static tw_state_part *part_at(size_t index) {
    return (tw_state_part *)tw_image_part(&copy.image, index);
}

static void take_copy(void) {
    forget_copy();
    assert_true(tw_image_of_sim(&copy.image, old, &error));
    for (size_t i = 0; i < tw_image_count(&copy.image); i++) {
        part_at(i)->bytes = duplicate(part_at(i)->bytes, part_at(i)->size);
        part_at(i)->type = copy_type(part_at(i)->type);
    }
}

static void *records(tw_records_key key) {
    size_t i = 0;
    while (part_at(i)->role != TW_PART_RECORDS || part_at(i)->key != key) {
        i++;
    }
    return (void *)part_at(i)->bytes;
}

#define SAVED ((State *)part_at(0)->bytes)
#define PROCESSES ((tw_process_record *)records(TW_RECORDS_PROCESSES))
#define SAVED_TYPE(Name) copy_type(TYPE(Name))

#define assert_damage(statement, text)                               \
    do {                                                             \
        take_copy();                                                 \
        statement;                                                   \
        const uint64_t hash = tw_sim_hash(old);                      \
        assert_false(tw_sim_import(old, &copy.image, NULL, &error)); \
        assert_contains(error.message, text);                        \
        assert_int_equal(tw_sim_hash(old), hash);                    \
        forget_copy();                                               \
    } while (0)

TEST(a_value_out_of_range_is_refused_by_its_path) {
    play(1);
    assert_damage(SAVED->enemies.slots.end = 5, "enemies.slots.end: is out of range");
    assert_damage(SAVED->enemies.slots.count = 1, "enemies.slots.count: is out of range");
    assert_damage(SAVED->enemies.slots.first_free = 2, "enemies.generations: is out of range");
    assert_damage(SAVED->enemies.generations[3] = 1, "enemies.generations: is out of range");
    assert_damage(SAVED->waiting.count = -1, "waiting.count: is out of range");
    assert_damage(SAVED->smoke.set.count = 3, "smoke.count: is out of range");
    assert_damage(SAVED->enemies.items[2].gait = (Gait)3,
                  "enemies[2].gait: 3 is none of the constants of Gait");
    assert_damage(memset(&SAVED->enemies.items[2].is_angry, 2, 1), "enemies[2].is_angry: 2 is no bool");
    assert_damage(memset(SAVED->waiting.items[0].name, 'x', 7),
                  "waiting[0].name: the text has lost its terminator");
    assert_damage(SAVED->sequence.internal.row = -1, "sequence.internal.row: is out of range");
}

TEST(a_record_of_the_engine_out_of_range_is_refused_by_its_path) {
    play(1);
    assert_damage(PROCESSES[2].after = PROCESSES[3].id, "@processes[3].after: is out of range");
    assert_damage(PROCESSES[2].after = PROCESSES[2].id, "@processes[3].after: is out of range");
    assert_damage(PROCESSES[1].id = PROCESSES[0].id, "@processes[1].id: is out of range");
    assert_damage(PROCESSES[0].depth = 3, "@processes[1].depth: is out of range");
    assert_damage(PROCESSES[0].floats = 3, "@processes[1].floats: is out of range");
    assert_damage(PROCESSES[0].length = 0, "@processes[1].ticks: is out of range");
    assert_damage(((tw_loop_record *)records(TW_RECORDS_LOOPS))->slot = TW_MAX_LOOPS,
                  "@loops[0].slot: is out of range");
    assert_damage(((tw_loop_record *)records(TW_RECORDS_LOOPS))->path[1]++,
                  "@loops[0].path: is out of range");
    assert_damage(((tw_cursor_record *)records(TW_RECORDS_CURSORS))->shape = 200,
                  "@cursors[0].shape: is out of range");
    assert_damage(((tw_cursor_record *)records(TW_RECORDS_CURSORS))->player = 8,
                  "@cursors[0].player: is out of range");
    assert_damage(((tw_cursor_record *)records(TW_RECORDS_CURSORS))->scale = -1,
                  "@cursors[0].scale: is out of range");
    assert_damage(((tw_bot_record *)records(TW_RECORDS_BOTS))->player = 8,
                  "@bots[0].player: is out of range");
}

TEST(a_type_that_is_not_well_formed_is_refused) {
    play(1);
    assert_damage(((tw_member *)SAVED_TYPE(Enemy)->members)[1].offset = 4,
                  "enemies.items: its type has members that overlap");
    assert_damage(((tw_member *)SAVED_TYPE(Enemy)->members)[0].type = SAVED_TYPE(Enemy),
                  "its type is nested too deeply, or holds itself");
    assert_damage(copy_type(CELLS_TYPE(old))->count = 11, "@arena[]: its type is not the size of its items");
    assert_damage(part_at(0)->size--, "bytes, and its type has");
}

TEST(an_image_that_hides_its_types_is_checked_all_the_same) {
    play(1);
    assert_damage((part_at(0)->type = NULL, SAVED->waiting.count = 3), "waiting.count: is out of range");
}

TEST(an_offset_or_a_tween_that_is_aimed_elsewhere_leads_nowhere) {
    State *state = play(1);
    take_copy();
    SAVED->cells = 8;
    SAVED->third = (tw_offset)part_at(0)->place;
    SAVED->heat = TW_ANNEX + 100000;
    PROCESSES[0].target = (tw_offset)(part_at(0)->place + offsetof(State, waiting));
    assert_true(tw_sim_import(old, &copy.image, &report, &error));
    forget_copy();
    step(old, 10);
    assert_true(state->cells == 0 && state->third == 0 && state->heat == 0 && state->waiting.count == 1);
    assert_int_equal(report.loss_count, 4);
}

typedef struct {
    union {
        TW_LIST(int32_t, 2) list;
        float real;
    } any;
} Overlaid;

TEST(a_count_in_a_union_is_checked_and_the_game_learns_of_it_when_it_saves) {
    BEGIN(Overlaid, Overlaid)->any.real = 1;
    take_copy();
    assert_false(tw_sim_check_image(old, &copy.image, &error));
    assert_contains(error.message, "any: a count in one of the union's members is out of range");
    forget_copy();
}

/* Sixty levels that each hold the next twice would be 2^60 members. */
TEST(types_that_multiply_without_end_are_refused) {
    static tw_type levels[60];
    static tw_member members[60][3];
    BEGIN(Wave, Wave);
    for (int i = 0; i < TW_COUNT(levels); i++) {
        members[i][0] = members[i][1] = (tw_member){"", &levels[i + 1]};
        levels[i] =
            (tw_type){"", TW_TYPE_STRUCT, .count = i + 1 < TW_COUNT(levels) ? 2 : 0, .members = members[i]};
    }
    levels[0].size = sizeof(Wave);
    assert_damage(part_at(0)->type = levels, "too many or too tangled");
}

typedef struct {
    tw_string name;
    tw_ref next;
    TW_VECTOR(Enemy) escort;
} Node;
typedef struct {
    TW_VECTOR(Node) nodes;
    TW_DICTIONARY(tw_string, Node) named;
    TW_GRID(bool) seen;
    union {
        tw_string text;
        TW_LIST(int32_t, 2) list;
    } any;
    const char *pointer;
} Extras;

#define EXTRAS_SITE "tw_site:game.c:50:sim, sizeof(Extras)"
#define NODE_SITE "tw_site:game.c:60:sim, sizeof(Node)"

static void add_extras(void) {
    for (Version *version = &before; version != NULL; version = version == &before ? &after : NULL) {
        add_root(version, TW_ROOT_SITE, EXTRAS_SITE, "extras", TYPE(Extras));
        add_root(version, TW_ROOT_SITE, NODE_SITE, "extras", TYPE(Node));
    }
    Extras *extras = tw_state_at(old, tw_typed_take(EXTRAS_SITE, old, sizeof(Extras)));
    Node *node = tw_vector_add(old, &extras->nodes);
    tw_string_set(old, &node->name, "first");
    tw_vector_add(old, &node->escort)->gait = SWIMMING;
    node->next = tw_typed_ref_alloc(NODE_SITE, old, sizeof(Node));
    *(Node *)tw_ref_at(old, node->next) = *tw_dictionary_put(old, &extras->named, "key") = *node;
    tw_grid_set(old, &extras->seen, 3, 3, true);
    memcpy(tw_state_at(old, tw_typed_take(NULL, old, sizeof(Extras))), extras, sizeof *extras);
}

static uint32_t odd_number(tw_random *random, uint32_t was) {
    const uint32_t choices[] = {0,     1,         2,        4,          8,
                                13,    was + 1,   was - 1,  was * 2,    255,
                                65536, INT32_MAX, 1U << 31, UINT32_MAX, tw_random_bits(random)};
    return choices[tw_random_int(random, 0, TW_COUNT(choices) - 1)];
}

static tw_type *any_type(tw_random *random) {
    return copy.types[tw_random_int(random, 0, copy.type_count - 1)].copy;
}

/* It keeps to what a reader of images answers for: `count` rows, and `size` bytes. */
static void damage_type(tw_random *random) {
    tw_type *type = any_type(random);
    const int row = tw_random_int(random, 0, tw_max_int((int)type->count - 1, 0));
    const bool has_rows = type->members != NULL || type->constants != NULL;
    tw_member *member =
        type->members != NULL && type->count > 0 ? (tw_member *)&type->members[row] : &(tw_member){0};
    const tw_type *other = tw_random_chance(random, 0.1f) ? NULL : any_type(random);
    switch (tw_random_int(random, 0, 9)) {
    case 0:
        type->kind = (tw_type_kind)tw_random_int(random, 0, 11);
        break;
    case 1:
        type->form = (tw_type_form)tw_random_int(random, 0, 11);
        break;
    case 2:
        type->size = odd_number(random, type->size);
        break;
    case 3:
        type->count = has_rows ? (uint32_t)row : odd_number(random, type->count);
        break;
    case 4:
        type->item = other;
        break;
    case 5:
        type->key = other;
        break;
    case 6:
        member->type = other;
        break;
    case 7:
        member->offset = odd_number(random, member->offset);
        break;
    case 8:
        member->name =
            other != NULL && other->members != NULL && other->count > 0 ? other->members[0].name : "";
        break;
    default:
        type->name = other != NULL ? other->name : "";
    }
}

static void damage_part(tw_random *random) {
    tw_state_part *part = part_at((size_t)tw_random_int(random, 0, (int32_t)tw_image_count(&copy.image) - 1));
    const int choice = tw_random_int(random, 0, 14);
    if (choice == 0) {
        part->role = (uint32_t)tw_random_int(random, 0, 15);
    } else if (choice == 1) {
        part->key = odd_number(random, (uint32_t)part->key);
    } else if (choice == 2) {
        part->place = odd_number(random, (uint32_t)part->place);
    } else if (choice == 3) {
        part->size = (uint32_t)tw_random_int(random, 0, (int32_t)part->size);
        part->bytes = duplicate(part->bytes, part->size);
    } else if (choice == 4) {
        part->type = tw_random_chance(random, 0.3f) ? NULL : any_type(random);
    } else if ((part = choice < 9 ? part_at(0) : part)->size >= 4) {
        /* Most of the game's struct is the end of its menu, which nothing reads. */
        uint32_t *word =
            (uint32_t *)part->bytes + tw_random_int(random, 0, tw_min_int((int)part->size / 4 - 1, 110));
        *word = odd_number(random, *word);
    }
}

static void check_enemy(const Enemy *enemy) {
    assert_in_range(enemy->gait, WALKING, SWIMMING);
    assert_in_range(*(const uint8_t *)&enemy->is_angry, 0, 1);
}

/* Uses what was imported as a game would. */
static void play_on(tw_sim *sim) {
    static const tw_step steps[] = {{1, .duration = 1}};
    NewState *state = tw_state(sim);
    int count = 0;
    TW_POOL_EACH (Enemy, enemy, &state->enemies) {
        check_enemy(enemy);
        count++;
    }
    assert_int_equal(count, tw_pool_count(&state->enemies));
    for (; count < TW_COUNT(state->enemies.items); count++) {
        assert_non_null(tw_pool_take(sim, &state->enemies));
    }
    assert_in_range(state->waiting.count, 0, TW_COUNT(state->waiting.items));
    assert_in_range(state->smoke.set.count, 0, TW_COUNT(state->smoke.items));
    assert_true(state->cells == 0 || tw_state_at(sim, state->cells) != NULL);
    tw_gfx *gfx = tw_gfx_create(tw_game_of(sim), (tw_sheet_source){0}, NULL);
    tw_gfx_begin(gfx, sim, tw_tick(sim), 1);
    tw_draw_menu(gfx, &state->menu, NULL);
    tw_gfx_destroy(gfx);
    tw_sequence_update(sim, &state->sequence, (tw_step_table)TW_TABLE(steps));
    tw_menu_begin(sim, &state->menu, NULL, "Shop");
    tw_menu_button(&state->menu, "Buy");
    step(sim, 12);
    tw_scene_reset(sim, "level");
    tw_sim_step(sim);
}

TEST(seeded_damage_is_refused_or_leaves_a_state_that_plays) {
    enum { SEEDS = 1500 };
    play(1);
    add_extras();
    /* What the game's own callbacks make of their data is the game's to check. */
    after.game.listeners.count = 0;
    static const tw_process_kind idle[] = {{"spawn"}};
    after.game.processes = (tw_process_table)TW_TABLE(idle);
    carried = tw_sim_create(&after.game, 1, NULL);
    int accepted = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        tw_random random = tw_random_seeded((uint64_t)seed);
        take_copy();
        for (int blows = tw_random_int(&random, 1, 3); blows > 0; blows--) {
            (tw_random_chance(&random, 0.4f) ? damage_type : damage_part)(&random);
        }
        const uint64_t hash = tw_sim_hash(carried);
        tw_carry_report_free(&report);
        error.message[0] = '\0';
        if (tw_sim_import(carried, &copy.image, &report, &error)) {
            accepted++;
            play_on(carried);
        } else {
            assert_true(error.message[0] != '\0' && tw_sim_hash(carried) == hash);
        }
        double number;
        tw_image_number(&copy.image, "enemies[2].at.x", &number);
        tw_image_number(&copy.image, "@arena[3].named[\"key\"].next.*.escort[0].gait", &number);
    }
    forget_copy();
    assert_in_range(accepted, SEEDS / 4, SEEDS * 3 / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_value_out_of_range_is_refused_by_its_path),
        CASE(a_record_of_the_engine_out_of_range_is_refused_by_its_path),
        CASE(a_type_that_is_not_well_formed_is_refused),
        CASE(an_image_that_hides_its_types_is_checked_all_the_same),
        CASE(an_offset_or_a_tween_that_is_aimed_elsewhere_leads_nowhere),
        CASE(a_count_in_a_union_is_checked_and_the_game_learns_of_it_when_it_saves),
        CASE(types_that_multiply_without_end_are_refused),
        CASE(seeded_damage_is_refused_or_leaves_a_state_that_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
