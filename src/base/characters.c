#include "base/characters.h"

#include "base/character_table.h"

enum { FIRST_SYLLABLE = 0xac00, LAST_SYLLABLE = 0xd7a3, SYLLABLE_ENDINGS = 28, JOINER = 0x200d };

tw_character tw_character_of(uint32_t code) {
    if (code < 128 || code > 0x10ffff) {
        return kinds[ascii_kinds[code < 128 ? code : '?']];
    }
    int low = first_range_of_plane[code >> 16];
    for (int high = first_range_of_plane[(code >> 16) + 1]; high - low > 1;) {
        const int middle = (low + high) / 2;
        *(range_starts[middle] <= (code & 0xffff) ? &low : &high) = middle;
    }
    tw_character character = kinds[range_kinds[low]];
    if (code >= FIRST_SYLLABLE && code <= LAST_SYLLABLE && (code - FIRST_SYLLABLE) % SYLLABLE_ENDINGS == 0) {
        character.grapheme = TW_GRAPHEME_LV;
    }
    return character;
}

uint32_t tw_mirrored(uint32_t code) {
    int low = 0;
    for (int high = TW_COUNT(mirrors); high - low > 1;) {
        const int middle = (low + high) / 2;
        *(mirrors[middle][0] <= code ? &low : &high) = middle;
    }
    return mirrors[low][0] == code ? mirrors[low][1] : code;
}

/* Korean syllables are numbered by their consonant, vowel and ending. */
static uint32_t compose_syllable(uint32_t first, uint32_t second) {
    enum { CONSONANT = 0x1100, CONSONANTS = 19, VOWEL = 0x1161, VOWELS = 21, NO_ENDING = 0x11a7 };
    if (first - CONSONANT < CONSONANTS && second - VOWEL < VOWELS) {
        return FIRST_SYLLABLE + ((first - CONSONANT) * VOWELS + second - VOWEL) * SYLLABLE_ENDINGS;
    }
    const bool is_ending = second > NO_ENDING && second < NO_ENDING + SYLLABLE_ENDINGS;
    return is_ending && tw_character_of(first).grapheme == TW_GRAPHEME_LV ? first + second - NO_ENDING : 0;
}

uint32_t tw_compose(uint32_t first, uint32_t second) {
    int low = 0;
    for (int high = TW_COUNT(compositions); high - low > 1;) {
        const int middle = (low + high) / 2;
        const uint16_t *row = compositions[middle];
        *(row[0] < first || (row[0] == first && row[1] <= second) ? &low : &high) = middle;
    }
    const uint16_t *row = compositions[low];
    return row[0] == first && row[1] == second ? row[2] : compose_syllable(first, second);
}

#define GRAPHEME(name) (1U << TW_GRAPHEME_##name)

/* Of the scripts from Devanagari to Malayalam, which each have 128 characters in one order. In Gurmukhi,
 * Tamil and Kannada the next consonant counts as a grapheme of its own. */
static bool is_linking_virama(uint32_t code) {
    return code == 0x94d || code == 0x9cd || code == 0xacd || code == 0xb4d || code == 0xc4d || code == 0xd4d;
}

static bool is_indic_consonant(uint32_t code) {
    const uint32_t place = code % 128;
    return code >= 0x900 && code < 0xd80 &&
           ((place >= 0x15 && place <= 0x39) || (place >= 0x58 && place <= 0x5f));
}

static bool continues_grapheme(const tw_grapheme_scan *scan, uint32_t code, uint32_t before, uint32_t now) {
    if ((before | now) & (GRAPHEME(CONTROL) | GRAPHEME(CR) | GRAPHEME(LF))) {
        return before == GRAPHEME(CR) && now == GRAPHEME(LF);
    }
    const uint32_t after_jamo = before & GRAPHEME(L)
                                    ? GRAPHEME(L) | GRAPHEME(V) | GRAPHEME(LV) | GRAPHEME(LVT)
                                : before & (GRAPHEME(LV) | GRAPHEME(V))  ? GRAPHEME(V) | GRAPHEME(T)
                                : before & (GRAPHEME(LVT) | GRAPHEME(T)) ? GRAPHEME(T)
                                                                         : 0;
    return now & (GRAPHEME(EXTEND) | GRAPHEME(ZWJ) | GRAPHEME(SPACINGMARK) | after_jamo) ||
           before == GRAPHEME(PREPEND) ||
           (now == GRAPHEME(PICTOGRAPH) && before == GRAPHEME(ZWJ) && scan->in_pictograph) ||
           (now == GRAPHEME(REGIONAL_INDICATOR) && scan->has_half_flag) ||
           (is_indic_consonant(code) && scan->virama / 128 == code / 128);
}

bool tw_starts_grapheme(tw_grapheme_scan *scan, uint32_t code, tw_character character) {
    const uint32_t before = 1U << scan->previous;
    const uint32_t now = 1U << character.grapheme;
    const bool starts = !continues_grapheme(scan, code, before, now);
    const bool extends = (now & (GRAPHEME(EXTEND) | GRAPHEME(ZWJ))) != 0;
    /* The non-joiner asks for the consonants to stay apart. */
    const bool links = extends && code != 0x200c;
    scan->virama = !links ? 0 : is_linking_virama(code) && scan->consonant != 0 ? code : scan->virama;
    scan->consonant = links ? scan->consonant : is_indic_consonant(code) ? code : 0;
    scan->in_pictograph =
        now == GRAPHEME(PICTOGRAPH) || (scan->in_pictograph && extends && before != GRAPHEME(ZWJ));
    scan->has_half_flag = now == GRAPHEME(REGIONAL_INDICATOR) && !scan->has_half_flag;
    scan->previous = character.grapheme;
    return starts;
}

#define BREAK(name) (1U << TW_BREAK_##name)
#define LETTERS (BREAK(AL) | BREAK(HL))
#define SIGNS (BREAK(PR) | BREAK(PO))

/* The rules from LB18 on, for two characters with no space between them. */
static bool holds_together(const tw_break_scan *scan, uint32_t now, bool is_wide, uint32_t next) {
    static const uint32_t pairs[][2] = {{~0U, BREAK(BA) | BREAK(HY) | BREAK(NS) | BREAK(IN)},
                                        {BREAK(BB), ~0U},
                                        {BREAK(SY), BREAK(HL)},
                                        {LETTERS, LETTERS | BREAK(NU) | SIGNS},
                                        {BREAK(NU) | SIGNS | BREAK(IS) | BREAK(CP), LETTERS},
                                        {BREAK(PR), BREAK(ID)},
                                        {BREAK(ID), BREAK(PO)},
                                        {SIGNS | BREAK(HY) | BREAK(CP), BREAK(NU)}};
    const uint32_t last = 1U << scan->last;
    if ((last | now) & (BREAK(QU) | BREAK(CB))) {
        return ((last | now) & BREAK(QU)) != 0;
    }
    for (int i = 0; i < TW_COUNT(pairs); i++) {
        if (last & pairs[i][0] && now & pairs[i][1]) {
            return true;
        }
    }
    return (now == BREAK(OP) && last & (LETTERS | BREAK(NU)) && !is_wide) ||
           (now == BREAK(OP) && last & SIGNS && tw_character_of(next).line == TW_BREAK_NU) ||
           (last & (BREAK(HY) | BREAK(BA)) && scan->before_last == TW_BREAK_HL) ||
           (now == BREAK(NU) && scan->in_number) || (now & SIGNS && scan->after_number);
}

/* The rules from LB7 to LB17. */
static bool may_break(const tw_break_scan *scan, uint32_t now, bool is_wide, uint32_t next) {
    static const uint32_t across_spaces[][2] = {
        {~0U, BREAK(WJ) | BREAK(CL) | BREAK(CP) | BREAK(EX) | BREAK(IS) | BREAK(SY)},
        {BREAK(OP), ~0U},
        {BREAK(QU), BREAK(OP)},
        {BREAK(CL) | BREAK(CP), BREAK(NS)},
        {BREAK(B2), BREAK(B2)}};
    const uint32_t last = 1U << scan->last;
    if (now & (BREAK(SP) | BREAK(ZW)) || scan->before_spaces == TW_BREAK_ZW) {
        return (now & (BREAK(SP) | BREAK(ZW))) == 0;
    }
    if (scan->after_joiner || last & (BREAK(WJ) | BREAK(GL)) ||
        (now == BREAK(GL) && (last & (BREAK(SP) | BREAK(BA) | BREAK(HY))) == 0)) {
        return false;
    }
    for (int i = 0; i < TW_COUNT(across_spaces); i++) {
        if (1U << scan->before_spaces & across_spaces[i][0] && now & across_spaces[i][1]) {
            return false;
        }
    }
    return last == BREAK(SP) || !holds_together(scan, now, is_wide, next);
}

bool tw_may_start_line(tw_break_scan *scan, uint32_t code, tw_character character, uint32_t next) {
    const bool is_mark = character.line == TW_BREAK_CM;
    bool may = false;
    if (!is_mark || scan->last == TW_BREAK_SP || scan->last == TW_BREAK_ZW) {
        const uint8_t line = is_mark ? TW_BREAK_AL : character.line;
        const uint32_t now = 1U << line;
        may = may_break(scan, now, (character.flags & TW_IS_WIDE) != 0, next);
        scan->after_number =
            now == BREAK(NU) || (scan->in_number && now & (BREAK(SY) | BREAK(IS) | BREAK(CL) | BREAK(CP)));
        scan->in_number = scan->after_number && (now & (BREAK(CL) | BREAK(CP))) == 0;
        scan->before_last = scan->last;
        scan->last = line;
        scan->before_spaces = line == TW_BREAK_SP ? scan->before_spaces : line;
    }
    scan->after_joiner = code == JOINER;
    return may;
}
