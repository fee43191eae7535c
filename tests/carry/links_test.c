/* Containers, grids and kept bytes; images of one value; and reading an image by path. */
#include "carry/rig.h"

typedef struct {
    int32_t count;
    tw_string label;
} Item;
typedef struct {
    tw_string label;
    float weight;
    int64_t count;
} NewItem;
typedef TW_VECTOR(Item) Items;
typedef TW_VECTOR(NewItem) NewItems;
typedef struct {
    Items items, alias, empty, empty_alias;
    TW_DICTIONARY(tw_string, Item) named;
    TW_DICTIONARY(int32_t, int32_t) numbered;
} Bag;
typedef struct {
    TW_DICTIONARY(uint8_t, float) numbered;
    TW_DICTIONARY(tw_string, NewItem) named;
    NewItems items, alias, empty, empty_alias;
} NewBag;

static void fill_bag(Bag *bag) {
    for (int i = 0; i < 300; i++) {
        Item *item = tw_vector_add(old, &bag->items);
        item->count = i;
        tw_string_format(old, &item->label, "item %d", i);
    }
    bag->alias = bag->items;
    tw_vector_add(old, &bag->empty);
    tw_vector_clear(old, &bag->empty);
    bag->empty_alias = bag->empty;
    tw_dictionary_put(old, &bag->named, "sword")->count = 1;
    tw_dictionary_put(old, &bag->named, "sold")->count = 2;
    tw_string_set(old, &tw_dictionary_put(old, &bag->named, "")->label, "nameless");
    tw_dictionary_remove(old, &bag->named, "sold");
    *tw_dictionary_put(old, &bag->numbered, 300) = 1;
    *tw_dictionary_put(old, &bag->numbered, 7) = 2;
    *tw_dictionary_put(old, &bag->numbered, 400) = 3;
}

static void check_bag(tw_sim *sim, NewBag *bag) {
    assert_int_equal(tw_vector_count(sim, &bag->items), 300);
    assert_int_equal(tw_vector_at(sim, &bag->items, 299)->count, 299);
    assert_string_equal(tw_string_text(sim, tw_vector_at(sim, &bag->items, 299)->label), "item 299");
    tw_vector_add(sim, &bag->alias);
    tw_vector_add(sim, &bag->empty_alias);
    assert_true(tw_vector_count(sim, &bag->items) == 301 && tw_vector_count(sim, &bag->empty) == 1);
    assert_true(tw_dictionary_count(sim, &bag->named) == 2 &&
                tw_dictionary_get(sim, &bag->named, "sword")->count == 1);
    assert_string_equal(tw_string_text(sim, tw_dictionary_get(sim, &bag->named, "")->label), "nameless");
    assert_true(*tw_dictionary_get(sim, &bag->numbered, 7) == 2 &&
                *tw_dictionary_get(sim, &bag->numbered, 255) == 1);
}

TEST(containers_convert_their_items_and_keys_and_stay_shared) {
    fill_bag(BEGIN(Bag, NewBag));
    EACH_WAY(way) {
        NewBag *now = carry(way);
        tw_sim_step(carried);
        check_bag(carried, now);
        assert_losses("numbered[].key: 300 does not fit in uint8_t, and became 255\n"
                      "numbered: has keys that are now the same, and keeps the first of each\n");
        assert_changes("items[].weight: was added\nnamed[].weight: was added\n");
    }
}

TEST(with_no_type_changed_containers_keep_the_hash) {
    fill_bag(BEGIN(Bag, Bag));
    tw_sim_step(old);
    carry(LIVE);
    assert_int_equal(tw_sim_hash(carried), tw_sim_hash(old));
}

typedef struct {
    char name[8];
    tw_string title;
    int32_t array[2];
    TW_POOL(int32_t, 4) pool;
    TW_VECTOR(int32_t) vector;
    TW_VECTOR(tw_vec2) unfit;
} Fixed;
typedef struct {
    tw_string name;
    char title[5];
    TW_VECTOR(float) array;
    TW_VECTOR(int32_t) pool;
    TW_LIST(int32_t, 2) vector;
    TW_VECTOR(int32_t) unfit;
} Growing;

TEST(fixed_and_growing_containers_become_each_other) {
    Fixed *state = BEGIN(Fixed, Growing);
    *state = (Fixed){"Ada", .array = {1, 2}};
    tw_string_set(old, &state->title, "Countess");
    tw_vector_add(old, &state->unfit);
    for (int i = 0; i < 3; i++) {
        *(int32_t *)tw_pool_take(NULL, &state->pool) = *tw_vector_add(old, &state->vector) = 10 + i;
    }
    tw_pool_release(&state->pool, &state->pool.items[1]);
    EACH_WAY(way) {
        Growing *now = carry(way);
        assert_string_equal(tw_string_text(carried, now->name), "Ada");
        assert_string_equal(now->title, "Coun");
        assert_true(tw_vector_count(carried, &now->array) == 2 &&
                    *tw_vector_at(carried, &now->array, 1) == 2);
        assert_true(tw_vector_count(carried, &now->pool) == 2 && *tw_vector_at(carried, &now->pool, 1) == 12);
        assert_true(now->vector.count == 2 && now->vector.items[1] == 11);
        assert_losses("title: was cut to 4 bytes\nvector: has no room for 1 of its items\n"
                      "unfit: is emptied, since tw_vec2 can't become int32_t\n");
    }
}

typedef struct {
    int32_t value;
    tw_ref next;
} Link;
typedef struct {
    tw_ref next;
    int16_t value, added;
} NewLink;
typedef struct {
    tw_ref first, last;
} Ring;

#define LINK_SITE "tw_site:game.c:10:sim, sizeof(Link)"

TEST(a_long_ring_of_refs_stays_a_ring) {
    enum { LINKS = 40000 };
    Ring *ring = BEGIN(Ring, Ring);
    add_root(&before, TW_ROOT_SITE, LINK_SITE, "grow", TYPE(Link));
    add_root(&after, TW_ROOT_SITE, "tw_site:game.c:12:sim, sizeof(Link)", "grow", TYPE(NewLink));
    for (int i = 0; i < LINKS; i++) {
        const tw_ref ref = tw_typed_ref_alloc(LINK_SITE, old, sizeof(Link));
        *(Link *)tw_ref_at(old, ref) = (Link){i, ring->first};
        ring->last = i == 0 ? ref : ring->last;
        ring->first = ref;
    }
    ((Link *)tw_ref_at(old, ring->last))->next = ring->first;
    EACH_WAY(way) {
        const Ring *now = carry(way);
        tw_ref at = now->first;
        for (int i = LINKS - 1; i >= 0; i--) {
            assert_int_equal(tw_ref_equals(at, now->last), i == 0);
            const NewLink *link = tw_ref_at(carried, at);
            assert_int_equal(link->value, tw_min_int(i, INT16_MAX));
            at = link->next;
        }
        assert_true(tw_ref_equals(at, now->first));
        assert_in_range(report.loss_count, 1, 2);
    }
}

typedef struct {
    tw_string dropped;
    union {
        int32_t number;
        tw_string text;
        Items items;
    } any[3];
    uint8_t stash[16];
} Hidden;
typedef struct {
    union {
        int32_t number;
        tw_string text;
        Items items;
    } any[3];
    uint8_t stash[16];
} MovedHidden;

TEST(containers_in_unions_and_in_plain_bytes_are_still_right) {
    Hidden *state = BEGIN(Hidden, MovedHidden);
    tw_string_set(old, &state->dropped, "takes the first id");
    state->any[0].number = 5;
    tw_string_set(old, &state->any[1].text, "in a union");
    tw_string_set(old, &tw_vector_add(old, &state->any[2].items)->label, "deeper");
    Items stashed = {0};
    tw_string_set(old, &tw_vector_add(old, &stashed)->label, "in bytes");
    memcpy(state->stash + 1, &stashed, sizeof stashed);
    EACH_WAY(way) {
        MovedHidden *now = carry(way);
        assert_int_equal(now->any[0].number, 5);
        assert_string_equal(tw_string_text(carried, now->any[1].text), "in a union");
        assert_string_equal(tw_string_text(carried, tw_vector_at(carried, &now->any[2].items, 0)->label),
                            "deeper");
        memcpy(&stashed, now->stash + 1, sizeof stashed);
        assert_string_equal(tw_string_text(carried, tw_vector_at(carried, &stashed, 0)->label), "in bytes");
    }
}

typedef struct {
    uint8_t kind, heat;
} Cell;
typedef struct {
    float heat;
    int32_t kind;
} NewCell;
typedef struct {
    TW_GRID(Cell) same, changed;
    TW_GRID(tw_string) signs;
} World;
typedef struct {
    TW_GRID(tw_string) signs;
    TW_GRID(NewCell) changed;
    TW_GRID(Cell) same;
} NewWorld;

TEST(a_grid_converts_its_cells_and_in_a_live_edit_shares_those_that_are_alike) {
    World *world = BEGIN(World, NewWorld);
    tw_grid_set(old, &world->same, 5, 5, (Cell){1, 2});
    tw_grid_set(old, &world->changed, -40, 1000000, (Cell){3, 4});
    tw_string_set(old, tw_grid_edit(old, &world->signs, 1, -1), "Keep out");
    tw_sim_step(old);
    EACH_WAY(way) {
        NewWorld *now = carry(way);
        assert_int_equal(tw_grid_get(carried, &now->same, 5, 5)->heat, 2);
        assert_int_equal(tw_grid_get(carried, &now->same, 5, 5) == tw_grid_get(old, &world->same, 5, 5),
                         way == LIVE);
        assert_memory_equal(tw_grid_get(carried, &now->changed, -40, 1000000), &((NewCell){4, 3}),
                            sizeof(NewCell));
        assert_int_equal(tw_grid_chunk_count(carried, &now->changed), 1);
        assert_string_equal(tw_string_text(carried, *tw_grid_get(carried, &now->signs, 1, -1)), "Keep out");
        assert_losses("");
    }
}

typedef struct {
    int32_t depth;
    tw_offset deeper;
} Room;
typedef enum { HERO_IDLE, HERO_JUMPING } Pose;
typedef struct {
    Bag bag;
    tw_offset room;
    tw_menu menu;
    TW_GRID(Cell) map;
    Pose pose;
    float speed;
    TW_POOL(int32_t, 4) keys;
} Hero;
typedef struct {
    tw_menu menu;
    tw_offset room;
    TW_GRID(Cell) map;
    NewBag bag;
} NewHero;
typedef struct {
    tw_string other;
    tw_offset unrelated;
    Hero hero;
} Game;
typedef struct {
    tw_string other;
    NewHero hero;
} NewGame;

#define ROOM_SITE "tw_site:game.c:20:sim, sizeof(Room)"

static void make_image_of_hero(tw_image *image) {
    Game *game = BEGIN(Game, NewGame);
    add_root(&before, TW_ROOT_SITE, ROOM_SITE, "dig", TYPE(Room));
    add_root(&after, TW_ROOT_SITE, ROOM_SITE, "dig", TYPE(Room));
    tw_string_set(old, &game->other, "not the hero's");
    game->unrelated = tw_typed_take(ROOM_SITE, old, sizeof(Room));
    Hero *hero = &game->hero;
    fill_bag(&hero->bag);
    for (int depth = 2; depth > 0; depth--) {
        const tw_offset room = tw_typed_take(ROOM_SITE, old, sizeof(Room));
        *(Room *)tw_state_at(old, room) = (Room){depth, hero->room};
        hero->room = room;
    }
    tw_menu_begin(old, &hero->menu, NULL, NULL);
    tw_menu_note(&hero->menu, "Inventory");
    tw_grid_set(old, &hero->map, -1, 2, (Cell){8, 9});
    hero->pose = HERO_JUMPING;
    hero->speed = 1.5f;
    *(int32_t *)tw_pool_take(NULL, &hero->keys) = 6;
    assert_true(tw_image_of_value(image, old, hero, sizeof *hero, TYPE(Hero), &error));
}

TEST(one_value_brings_all_that_it_reaches_and_nothing_else) {
    tw_image image = {0};
    make_image_of_hero(&image);
    assert_true(tw_sim_check_image(old, &image, &error));
    int pieces = 0;
    for (size_t i = 0; i < tw_image_count(&image); i++) {
        const tw_state_part *part = tw_image_part(&image, i);
        pieces += part->role == TW_PART_PIECE;
        assert_false(part->size == 14 && memcmp(part->bytes, "not the hero's", 14) == 0);
    }
    assert_int_equal(pieces, 2);

    carried = tw_sim_create(&after.game, 1, NULL);
    NewGame *game = tw_state(carried);
    tw_string_set(carried, &game->other, "stays");
    assert_false(tw_sim_import(carried, &image, NULL, &error));
    assert_true(
        tw_sim_import_value(carried, &game->hero, sizeof game->hero, TYPE(NewHero), &image, &report, &error));
    tw_image_free(&image);
    check_bag(carried, &game->hero.bag);
    const Room *room = tw_state_at(carried, game->hero.room);
    assert_true(room->depth == 1 && ((Room *)tw_state_at(carried, room->deeper))->depth == 2);
    assert_string_equal(tw_kept_text(carried, game->hero.menu.internal.notice), "Inventory");
    assert_int_equal(tw_grid_get(carried, &game->hero.map, -1, 2)->heat, 9);
    assert_string_equal(tw_string_text(carried, game->other), "stays");
}

TEST(a_value_that_is_refused_leaves_no_trace) {
    tw_image image = {0};
    make_image_of_hero(&image);
    memset(&((Game *)tw_state(old))->hero.menu.internal.was_bound, 2, 1);
    carried = tw_sim_create(&after.game, 1, NULL);
    const uint64_t hash = tw_sim_hash(carried);
    NewHero *hero = &((NewGame *)tw_state(carried))->hero;
    assert_false(tw_sim_import_value(carried, hero, sizeof *hero, TYPE(NewHero), &image, NULL, &error));
    assert_string_equal(error.message, "menu.internal.was_bound: 2 is no bool");
    assert_int_equal(tw_sim_hash(carried), hash);
    tw_image_free(&image);
}

TEST(an_image_is_read_by_path) {
    static const struct {
        const char *path;
        double value;
    } numbers[] = {{"speed", 1.5},
                   {"pose", 1},
                   {"bag.items", 300},
                   {"bag.items[17].count", 17},
                   {"bag.named[\"sword\"].count", 1},
                   {"bag.numbered[400]", 3},
                   {"room.*.deeper.*.depth", 2},
                   {"map[-1,2].heat", 9},
                   {"map[500,2].heat", 0},
                   {"keys[0]", 6}};
    static const char *const missing[] = {"",
                                          "sped",
                                          "bag",
                                          "bag.items[300].count",
                                          "keys[1]",
                                          "keys[-1]",
                                          "speed[0]",
                                          "speed.x",
                                          "bag.named[\"sold\"].count",
                                          "bag.named[\"sword",
                                          "@scenes[0].x",
                                          "@engine.tick",
                                          "keys[0"};
    tw_image image = {0};
    make_image_of_hero(&image);
    double number;
    for (int i = 0; i < TW_COUNT(numbers); i++) {
        assert_true(tw_image_number(&image, numbers[i].path, &number));
        assert_near(number, numbers[i].value, 0);
    }
    for (int i = 0; i < TW_COUNT(missing); i++) {
        assert_false(tw_image_number(&image, missing[i], &number));
    }
    tw_buffer text = {0};
    assert_true(tw_image_text(&image, "pose", &text) && tw_image_text(&image, "bag.items[2].label", &text));
    assert_false(tw_image_text(&image, "speed", &text));
    assert_string_equal(tw_buffer_text(&text), "HERO_JUMPINGitem 2");
    tw_buffer_free(&text);
    tw_image_free(&image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(containers_convert_their_items_and_keys_and_stay_shared),
        CASE(with_no_type_changed_containers_keep_the_hash),
        CASE(fixed_and_growing_containers_become_each_other),
        CASE(a_long_ring_of_refs_stays_a_ring),
        CASE(containers_in_unions_and_in_plain_bytes_are_still_right),
        CASE(a_grid_converts_its_cells_and_in_a_live_edit_shares_those_that_are_alike),
        CASE(one_value_brings_all_that_it_reaches_and_nothing_else),
        CASE(a_value_that_is_refused_leaves_no_trace),
        CASE(an_image_is_read_by_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
