/* Unicode's own tests, from Debian's unicode-data. */
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bidi.h"

enum { MAX_LENGTH = 256, REMOVED = -1 };

static char line[8192];

static FILE *open_data(const char *name) {
    snprintf(line, sizeof line, "/usr/share/unicode/%s", name);
    FILE *file = fopen(line, "r");
    if (file == NULL) {
        fail_msg("%s is missing; it is in the package unicode-data", line);
    }
    return file;
}

/* Without its comment. It closes the file at its end. */
static bool next_line(FILE *file) {
    while (fgets(line, sizeof line, file) != NULL) {
        line[strcspn(line, "#\n")] = '\0';
        if (line[0] != '\0') {
            return true;
        }
    }
    fclose(file);
    return false;
}

typedef struct numbers {
    int count;
    long values[MAX_LENGTH];
} numbers;

/* Those of one field. It returns where the next starts. */
static char *read_numbers(char *at, int base, numbers *read) {
    read->count = 0;
    for (at += strspn(at, " \t"); *at != ';' && *at != '\0'; at += strspn(at, " \t")) {
        read->values[read->count++] = *at == 'x' ? (at++, REMOVED) : strtol(at, &at, base);
    }
    return at + (*at == ';');
}

static int check_bidi(tw_bidi_item *items, int level, const numbers *levels, const numbers *order) {
    tw_bidi_piece pieces[MAX_LENGTH];
    int count = 0;
    level = tw_bidi_resolve(items, levels->count, level);
    for (int i = 0; i < levels->count; i++) {
        if (levels->values[i] != (tw_bidi_is_removed(items[i].kind) ? REMOVED : items[i].level)) {
            fail_msg("the level of character %d is %d in: %s", i, items[i].level, line);
        }
        pieces[count] = (tw_bidi_piece){i, items[i].level};
        count += levels->values[i] != REMOVED;
    }
    tw_bidi_reorder(pieces, count);
    assert_int_equal(count, order->count);
    for (int i = 0; i < count; i++) {
        assert_int_equal(pieces[i].index, order->values[i]);
    }
    return level;
}

static uint8_t class_named(const char *name, size_t length) {
    static const char *const names[] = {"L",   "R",   "AL",  "EN",  "ES",  "ET",  "AN",  "CS",
                                        "NSM", "BN",  "B",   "S",   "WS",  "ON",  "LRE", "LRO",
                                        "RLE", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"};
    uint8_t kind = 0;
    while (strlen(names[kind]) != length || strncmp(names[kind], name, length) != 0) {
        kind++;
    }
    return kind;
}

TEST(every_order_of_classes_gets_its_levels) {
    numbers levels = {0};
    numbers order = {0};
    int cases = 0;
    for (FILE *file = open_data("BidiTest.txt"); next_line(file);) {
        if (line[0] == '@') {
            read_numbers(strchr(line, ':') + 1, 10, line[1] == 'L' ? &levels : &order);
            continue;
        }
        tw_bidi_item items[MAX_LENGTH];
        const char *at = line;
        for (int i = 0; *at != ';'; i++, at += *at == ' ') {
            items[i] = (tw_bidi_item){0, class_named(at, strcspn(at, " ;"))};
            at += strcspn(at, " ;");
        }
        for (int bit = 0; bit < 3; bit++) {
            if (atoi(at + 1) >> bit & 1) {
                check_bidi(items, bit - 1, &levels, &order);
                cases++;
            }
        }
    }
    assert_int_equal(cases, 770241);
}

TEST(real_characters_and_brackets_get_their_levels) {
    int cases = 0;
    for (FILE *file = open_data("BidiCharacterTest.txt"); next_line(file); cases++) {
        numbers fields[5];
        char *at = line;
        for (int i = 0; i < TW_COUNT(fields); i++) {
            at = read_numbers(at, i == 0 ? 16 : 10, &fields[i]);
        }
        tw_bidi_item items[MAX_LENGTH];
        for (int i = 0; i < fields[0].count; i++) {
            items[i] = (tw_bidi_item){fields[0].values[i], tw_character_of(fields[0].values[i]).bidi};
        }
        const int asked = fields[1].values[0] == 2 ? TW_BIDI_AUTO : (int)fields[1].values[0];
        assert_int_equal(check_bidi(items, asked, &fields[3], &fields[4]), fields[2].values[0]);
    }
    assert_int_equal(cases, 91707);
}

/* A line such as "÷ 0020 × 0308 ÷". Returns how many characters it has. */
static int read_breaks(uint32_t *codes, bool *breaks) {
    int count = 0;
    for (char *at = line; strpbrk(at, "0123456789ABCDEF") != NULL; count++) {
        at += strspn(at, " ");
        breaks[count] = strncmp(at, "÷", strlen("÷")) == 0;
        codes[count] = (uint32_t)strtol(at + strlen("÷"), &at, 16);
    }
    codes[count] = 0;
    return count;
}

TEST(graphemes_start_where_unicode_says) {
    int cases = 0;
    for (FILE *file = open_data("auxiliary/GraphemeBreakTest.txt"); next_line(file); cases++) {
        uint32_t codes[MAX_LENGTH];
        bool breaks[MAX_LENGTH];
        tw_grapheme_scan scan = {0};
        for (int i = 0, count = read_breaks(codes, breaks); i < count; i++) {
            if (tw_starts_grapheme(&scan, codes[i], tw_character_of(codes[i])) != breaks[i]) {
                fail_msg("character %d in: %s", i, line);
            }
        }
    }
    assert_int_equal(cases, 602);
}

/* The engine has its own way with the ends of lines and with Korean, and keeps emoji whole as graphemes. */
static bool is_tailored(uint32_t code) {
    const int grapheme = tw_character_of(code).grapheme;
    return (code >= '\n' && code <= '\r') || code == 0x85 || (code >= 0x1f3fb && code <= 0x1f3ff) ||
           (grapheme >= TW_GRAPHEME_REGIONAL_INDICATOR && grapheme <= TW_GRAPHEME_LVT);
}

TEST(lines_may_break_where_unicode_says) {
    int cases = 0;
    for (FILE *file = open_data("auxiliary/LineBreakTest.txt"); next_line(file);) {
        uint32_t codes[MAX_LENGTH];
        bool breaks[MAX_LENGTH];
        tw_break_scan scan = {0};
        const int count = read_breaks(codes, breaks);
        int i = 0;
        for (; i < count && !is_tailored(codes[i]); i++) {
            if (tw_may_start_line(&scan, codes[i], tw_character_of(codes[i]), codes[i + 1]) != breaks[i] &&
                i > 0) {
                fail_msg("character %d in: %s", i, line);
            }
        }
        cases += i == count;
    }
    print_message("%d cases\n", cases);
    assert_true(cases > 4000);
}

TEST(accents_and_syllables_compose_and_brackets_mirror) {
    assert_int_equal(tw_compose('e', 0x301), 0xe9);
    assert_int_equal(tw_compose(0x30ab, 0x3099), 0x30ac);
    assert_int_equal(tw_compose(tw_compose(0x1112, 0x1161), 0x11ab), 0xd55c);
    assert_int_equal(tw_compose(0xd558, 0x11a7) | tw_compose('q', 0x301) | tw_compose(0x915, 0x93c), 0);
    for (FILE *file = open_data("BidiMirroring.txt"); next_line(file);) {
        assert_int_equal(tw_mirrored(strtol(line, NULL, 16)), strtol(strchr(line, ';') + 1, NULL, 16));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_order_of_classes_gets_its_levels),
        cmocka_unit_test(real_characters_and_brackets_get_their_levels),
        cmocka_unit_test(graphemes_start_where_unicode_says),
        cmocka_unit_test(lines_may_break_where_unicode_says),
        cmocka_unit_test(accents_and_syllables_compose_and_brackets_mirror),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
