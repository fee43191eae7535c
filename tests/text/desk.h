/* What the tests of text share: a game of 120 by 40 whose assets are the fixtures, or the folder "data". The
 * fixtures' glyphs are boxes; make.py has their widths. */
#ifndef TEST_TEXT_DESK_H
#define TEST_TEXT_DESK_H

#include "../assets/scratch.h"

#include <stdio.h>
#include <string.h>

#include "assets/store.h"

#define TEXT_FIXTURES TEST_SOURCE_DIR "/tests/text/fixtures"
#define DESK_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_start, desk_close)

extern tw_sim *sim;
extern tw_gfx *gfx;
extern tw_store *store;

void desk_open(tw_game game, const char *folder);
/* With "scripts.ttf" as the game's font. */
void desk_open_scripts(void);
int desk_close(void **state);

/* Ends the frame, and begins another at `tick`. */
void shoot(uint32_t tick);
tw_color pixel(int x, int y);
/* A letter for each pixel, with a space after each row: r, g, b, y or w for pure colours, '.' for black, and
 * '?' for any other. */
const char *picture(int x, int y, int width, int height);
/* Shoots, and lists the stretches of ink in a row, each as its colour and its width: "w4 r2". */
const char *inks(int y);
/* Shoots, and returns a hash of the picture. */
uint64_t whole_picture(uint32_t next_tick);

/* In a font's units. */
#define assert_width(text, width, ...) \
    assert_near(tw_measure_string(sim, &TW_TEXT(.size = 1000, __VA_ARGS__), (text)).x, (width), 0.01)
#define assert_lines(text, width, lines, ...)   \
    assert_width((text), (width), __VA_ARGS__); \
    assert_near(tw_measure_string(sim, &TW_TEXT(.size = 1000, __VA_ARGS__), (text)).y, (lines)*1000, 0.01)
/* At ten pixels to a line, a box is two pixels narrower than a hundredth of its advance. */
#define SMALL(...) TW_TEXT(.size = 10, __VA_ARGS__)
#define PLAIN .hidden = 0

int test_bmfont(void);
int test_carets(void);
int test_kinds(void);
int test_markup(void);
int test_measures(void);

#endif
