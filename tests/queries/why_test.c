#include "rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "queries/why.h"

/* Where this machine's addr2line can't be run, the values are still checked. */
#ifdef TEST_CROSS_COMPILED
#define HAS_LINES(why) ((why)->note[0] == '\0')
#else
#define HAS_LINES(why) true
#endif

static tw_why *why;

static void ask(const char *path, uint32_t tick, int writes) {
    tw_error error;
    tw_why_destroy(why);
    const uint64_t before = hash();
    why = tw_why_ask(rewinder(), path, tick, &error);
    if (why == NULL) {
        fail_msg("%s", error.message);
        abort();
    }
    for (int i = 0; why->write_count != writes && i < why->write_count; i++) {
        print_message("%s -> %s: %s\n", why->writes[i].before, why->writes[i].after, why->writes[i].summary);
    }
    assert_int_equal(why->write_count, writes);
    assert_int_equal(hash(), before);
}

static void check_write(int index, const char *before, const char *after, int line) {
    const tw_why_write *write = &why->writes[index];
    assert_string_equal(write->before, before);
    assert_string_equal(write->after, after);
    if (HAS_LINES(why)) {
        char place[32];
        snprintf(place, sizeof place, ", at game.c:%d", line);
        assert_contains(write->summary, line > 0 ? place : "");
        assert_int_equal(write->blamed >= 0 ? write->calls[write->blamed].line : 0, line);
    }
}

static void check_summary(int index, const char *part) {
    assert_contains(why->writes[index].summary, HAS_LINES(why) ? part : "");
}

/* Only their lines say which instructions make up one statement. */
static void need_lines(void) {
    ask("hero.health", HURT_TICK, 2);
    if (!HAS_LINES(why)) {
        does_not_apply("there is no addr2line for this target");
    }
}

TEST(each_write_is_listed_with_its_line_and_inlined_callers) {
    ask("hero.health", HURT_TICK, 2);
    check_write(0, "100", "70", game_lines.hurt);
    check_write(1, "70", "65", game_lines.hurt);
    if (HAS_LINES(why)) {
        assert_string_equal(why->note, "");
        assert_string_equal(why->writes[0].calls[0].function, "hurt");
        assert_string_equal(why->writes[0].calls[0].source, "AT(hurt), hero->health -= damage;");
        assert_string_equal(why->writes[0].calls[1].function, "fight");
        assert_int_equal(why->writes[0].calls[1].line, game_lines.first_hurt);
        assert_int_equal(why->writes[1].calls[1].line, game_lines.second_hurt);
    }
    ask("hero.health", HURT_TICK + 1, 0);
}

TEST(start_is_tick_zero) {
    ask("hero.health", 0, 1);
    check_write(0, "0", "100", game_lines.start);
}

TEST(a_copy_is_one_write_of_the_line_that_called_for_it) {
    need_lines();
    ask("hero.health", COPY_TICK, 1);
    check_write(0, "65", "80", game_lines.copy);
    ask("wide[2000]", COPY_TICK, 1);
    check_write(0, "0", "16843009", game_lines.fill);
    ask("hero", ASSIGN_TICK, 1);
    check_write(0, "{80, ANGRY, {3, 4}}", "{70, CALM, {5, 6}}", game_lines.assign);
}

TEST(an_item_comes_and_goes) {
    ask("enemies[1].health", SPAWN_TICK, 2);
    check_write(0, "nothing", "0", game_lines.take);
    check_summary(0, "tw_slots_spawn, called by breed");
    check_write(1, "0", "6", game_lines.arm);
    ask("enemies[1].health", RELEASE_TICK, 1);
    check_write(0, "-1", "nothing", game_lines.release);
}

TEST(a_field_is_followed_when_its_container_moves) {
    need_lines();
    ask("scores[0]", GROW_TICK, 1);
    check_write(0, "1", "7", game_lines.score);
    ask("scores[2500]", GROW_TICK, 1);
    check_write(0, "nothing", "0", game_lines.add);
    ask("bag[\"arrow\"]", GROW_TICK, 1);
    check_write(0, "3", "13", game_lines.put);
}

TEST(a_cell_is_followed_when_its_chunk_is_copied) {
    ask("world[-4,17].heat", HEAT_TICK, 2);
    check_write(0, "1", "2", game_lines.heat);
    check_write(1, "2", "3", game_lines.reheat);
    ask("world[9000,9000].heat", HEAT_TICK, 1);
    check_write(0, "0", "4", game_lines.fresh);
}

TEST(the_engines_own_writes_are_named) {
    ask("door", TWEEN_TICK + 5, 1);
    check_summary(0, "the engine, for a tween");
    assert_int_equal(why->writes[0].blamed, -1);
    ask("@processes[2].count", TWEEN_TICK + 5, 1);
    check_summary(0, "count, at game.c");
}

TEST(of_many_writes_the_last_are_kept) {
    ask("wide[0]", LOOP_TICK, TW_MAX_WHY_WRITES);
    assert_int_equal(why->left_out, LOOP_TURNS - TW_MAX_WHY_WRITES);
    check_write(TW_MAX_WHY_WRITES - 1, "99", "100", game_lines.loop);
}

TEST(an_edit_follows_the_ticks_own_writes) {
    seek(HURT_TICK);
    edit("hero.health", "1");
    ask("hero.health", HURT_TICK, 3);
    check_write(2, "65", "1", 0);
    assert_string_equal(why->writes[2].summary, "an edit in the inspector");
}

TEST(what_cant_be_answered_says_so) {
    tw_error error;
    assert_null(tw_why_ask(rewinder(), "enemies[5].health", 30, &error));
    assert_contains(error.message, "there is no enemies[5].health at tick 30");
    assert_null(tw_why_ask(rewinder(), "x", 1000, &error));
    assert_contains(error.message, "has not got to tick 1000");
    assert_null(tw_why_ask(rewinder(), "world", 30, &error));
    assert_contains(error.message, "ask about one cell");
    seek(41);
    edit("divisor", "0");
    assert_null(tw_why_ask(rewinder(), "x", 50, &error));
    assert_contains(error.message, "crashes on its way to tick 50");
    ask("x", 49, 1);
}

TEST(a_tick_from_before_a_reload_gets_a_note) {
    reload_faster();
    ask("x", 1, 1);
    assert_string_equal(why->writes[0].after, "10");
    assert_contains(why->note, HAS_LINES(why) ? "before a reload" : "");
}

TEST(it_says_where_it_is_not_available) {
    tw_error error;
    assert_null(tw_why_ask(rewinder(), "x", 1, &error));
    assert_contains(error.message, "Linux or Windows");
}

static int open_game(void **unused) {
    (void)unused;
    walk(80);
    return 0;
}

static int close_game(void **unused) {
    (void)unused;
    tw_why_destroy(why);
    why = NULL;
    close_app();
    return 0;
}

#define IN_GAME(test) cmocka_unit_test_setup_teardown(test, open_game, close_game)

int main(void) {
    const struct CMUnitTest tests[] = {
#ifdef __EMSCRIPTEN__
        IN_GAME(it_says_where_it_is_not_available),
#else
        IN_GAME(each_write_is_listed_with_its_line_and_inlined_callers),
        IN_GAME(start_is_tick_zero),
        IN_GAME(a_copy_is_one_write_of_the_line_that_called_for_it),
        IN_GAME(an_item_comes_and_goes),
        IN_GAME(a_field_is_followed_when_its_container_moves),
        IN_GAME(a_cell_is_followed_when_its_chunk_is_copied),
        IN_GAME(the_engines_own_writes_are_named),
        IN_GAME(of_many_writes_the_last_are_kept),
        IN_GAME(an_edit_follows_the_ticks_own_writes),
        IN_GAME(what_cant_be_answered_says_so),
        IN_GAME(a_tick_from_before_a_reload_gets_a_note),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
