/* A game that lists whatever a test gives it. Its canvas is 320 by 180, so a line is 10 high, a control 18, a
 * panel's padding 8 and a gap 4. Its "ar" is only longer English, which runs from the right. */
#ifndef TESTS_UI_BENCH_H
#define TESTS_UI_BENCH_H

#include "support/support.h"

#include "app/session.h"

typedef struct State {
    tw_ui_state ui, second;
    int32_t chosen, times, index, by;
    tw_ui_drop drop;
    int32_t dropped_on, count;
    float value;
    char text[24];
    bool flag, is_open, went_back, is_submitted;
} State;

typedef void Listing(tw_ui ui, State *state);

extern const tw_game bench_game;
extern tw_session session;
extern State *state;
extern tw_ui_desc ui_desc;

/* Starts afresh, and runs until the interface takes input. */
void show(Listing *listing);
void show_in(const tw_game *game, Listing *listing);
void use_listing(Listing *listing);
int clear_bench(void **unused);
void speak(const char *language);

void wait_ticks(int ticks);
void feed(tw_device_event event);
void set(tw_control control, bool down);
/* Names of controls, with a space after each. */
void tap(const char *names);
void point(tw_vec2 at);
void click(tw_vec2 at);
void finger(bool down, tw_vec2 at);
void type(const char *text);

tw_rect area_of(const char *name);
tw_vec2 middle_of(const char *name);
bool has_focus(const char *name);
/* A button whose name is its label, and which sets `chosen` to `number`. */
void button(tw_ui ui, const char *name, int32_t number);

#define assert_area(name, ...) check_area((name), (tw_rect){__VA_ARGS__}, __FILE__, __LINE__)
void check_area(const char *name, tw_rect expected, const char *file, int line);

#define UI_TEST(name) cmocka_unit_test_teardown(name, clear_bench)
int run_damage_tests(void);
int run_drag_tests(void);
int run_field_tests(void);
int run_input_tests(void);
int run_layout_tests(void);
int run_local_tests(void);
int run_painting_tests(void);

#endif
