/* Applies Unicode's rules to the letters. */
#include "draw/text/private.h"

enum {
    /* HarfBuzz takes time by the square of the marks in a row. Unicode's stream-safe form allows 30. */
    MAX_MARKS = 32,
    MAX_GRAPHEME = 128,
    SOFT_HYPHEN = 0xad,
    NO_BREAK_SPACE = 0xa0
};

/* Only a line feed ends a paragraph. */
static uint8_t bidi_kind(const tw_letter *letter) {
    return letter->character.bidi == TW_BIDI_B ? TW_BIDI_BN : letter->character.bidi;
}

static bool can_turn_text(int kind) {
    return kind == TW_BIDI_R || kind == TW_BIDI_AL || kind == TW_BIDI_AN || kind >= TW_BIDI_LRE;
}

/* Where the argument that starts here ends, or `start` if none does that has a direction. Digits and signs
 * take theirs from the line, so that "{minutes}:{seconds}" reads as a time. */
static int32_t end_of_isolate(const tw_letter *letters, int32_t start, int32_t end) {
    const int inside = TW_LETTER_IN_ARGUMENT;
    bool has_direction = false;
    int32_t i = start;
    for (; i < end && letters[i].flags & inside &&
           (i == start || !(letters[i].flags & TW_LETTER_OPENS_ARGUMENT));
         i++) {
        const int kind = letters[i].character.bidi;
        has_direction |= tw_bidi_is_strong(kind) || kind >= TW_BIDI_LRE;
    }
    return has_direction ? i : start;
}

/* One paragraph, as its items are listed. */
typedef struct paragraph {
    tw_typesetter *t;
    int32_t *places; /* Of each letter's item. */
    int first_letter_level;
    bool has_own_letter; /* Outside any argument. */
} paragraph;

static void add_item(paragraph *p, uint32_t code, uint8_t kind) {
    tw_push(p->t, &p->t->bidi, &(tw_bidi_item){code, kind}, sizeof(tw_bidi_item));
}

static void add_letter(paragraph *p, int32_t i, uint8_t kind) {
    p->places[i] = TW_ITEM_COUNT(p->t->bidi, tw_bidi_item);
    add_item(p, tw_letters(p->t)[i].code, kind);
    if (tw_bidi_is_strong(kind) && p->first_letter_level == TW_BIDI_AUTO) {
        p->first_letter_level = kind != TW_BIDI_L;
    }
}

/* Whatever the argument opens is closed, and it can close nothing else. */
static void add_isolate(paragraph *p, int32_t start, int32_t end) {
    int32_t open = 1;
    add_item(p, 0, TW_BIDI_FSI);
    for (int32_t i = start; i < end; i++) {
        uint8_t kind = bidi_kind(&tw_letters(p->t)[i]);
        kind = kind == TW_BIDI_S ? TW_BIDI_WS : kind == TW_BIDI_PDI && open == 1 ? TW_BIDI_BN : kind;
        open += tw_bidi_is_isolate(kind) - (kind == TW_BIDI_PDI);
        add_letter(p, i, kind);
    }
    while (open-- > 0) {
        add_item(p, 0, TW_BIDI_PDI);
    }
}

/* `end` is the line feed. Returns the paragraph's level. */
static int resolve_paragraph(tw_typesetter *t, int32_t *places, int32_t start, int32_t end) {
    tw_letter *letters = tw_letters(t);
    int level =
        t->request.direction == TW_DIRECTION_AUTO ? TW_BIDI_AUTO : t->request.direction == TW_RIGHT_TO_LEFT;
    bool can_turn = level == 1;
    for (int32_t i = start; i < end && !can_turn; i++) {
        can_turn = can_turn_text(letters[i].character.bidi);
    }
    if (!can_turn) {
        return 0;
    }
    paragraph p = {t, places, TW_BIDI_AUTO};
    t->bidi.size = 0;
    for (int32_t i = start; i < end;) {
        const int32_t after =
            i == start || letters[i].flags & TW_LETTER_OPENS_ARGUMENT ? end_of_isolate(letters, i, end) : i;
        /* An argument that is a whole paragraph has nothing to disturb. */
        if (after > i && after - i < end - start) {
            add_isolate(&p, i, after);
            i = after;
        } else {
            p.has_own_letter |= tw_bidi_is_strong(letters[i].character.bidi);
            add_letter(&p, i, bidi_kind(&letters[i]));
            i++;
        }
    }
    if (t->failed) {
        return 0;
    }
    tw_bidi_item *items = TW_ITEMS(t->bidi, tw_bidi_item);
    const bool has_isolates = TW_ITEM_COUNT(t->bidi, tw_bidi_item) > end - start;
    level = level == TW_BIDI_AUTO && has_isolates && !p.has_own_letter ? p.first_letter_level : level;
    level = tw_bidi_resolve(items, TW_ITEM_COUNT(t->bidi, tw_bidi_item), level);
    for (int32_t i = start; i < end; i++) {
        letters[i].level = items[places[i]].level;
    }
    return level;
}

static void resolve_levels(tw_typesetter *t, int32_t count, int32_t *places) {
    tw_letter *letters = tw_letters(t);
    for (int32_t start = 0, end = 0; end < count; end++) {
        if (letters[end].code == '\n') {
            letters[end].level = (uint8_t)resolve_paragraph(t, places, start, end);
            start = end + 1;
        }
    }
}

/* Thai and Lao write some vowels before their consonant, and some signs after it that are not marks. */
static bool clings(uint32_t before, uint32_t code) {
    const uint32_t first = before & ~0x80U;
    const uint32_t second = code & ~0x80U;
    return (first >= 0xe40 && first <= 0xe44) || second == 0xe30 || second == 0xe32 || second == 0xe45 ||
           second == 0xe46;
}

/* The letters of these scripts are joined up, or hang from one bar. */
static bool is_cursive(const tw_letter *letter) {
    return letter->character.bidi == TW_BIDI_AL || (letter->code >= 0x900 && letter->code < 0xa80);
}

typedef struct scan {
    tw_grapheme_scan graphemes;
    tw_break_scan breaks;
    uint8_t carried_flags; /* From letters that were left out. */
    bool in_argument;
    int32_t step, first, marks;
} scan;

/* Returns whether the letter stays. */
static bool divide(scan *s, tw_letter *letter, uint32_t next) {
    const tw_character character = letter->character;
    const bool is_mark =
        character.grapheme >= TW_GRAPHEME_EXTEND && character.grapheme <= TW_GRAPHEME_SPACINGMARK;
    /* A grapheme has one font and one look, so an argument shares none, but for a mark that is put on it. */
    const bool in_argument = letter->flags & TW_LETTER_IN_ARGUMENT;
    if (letter->flags & TW_LETTER_OPENS_ARGUMENT || (s->in_argument && !in_argument && !is_mark)) {
        s->graphemes = (tw_grapheme_scan){0};
    }
    s->in_argument = in_argument;
    const bool starts = tw_starts_grapheme(&s->graphemes, letter->code, character) || letter->code == '\n';
    const bool may_break = tw_may_start_line(&s->breaks, letter->code, character, next);
    s->breaks = letter->code == '\n' ? (tw_break_scan){0} : s->breaks;
    s->step += letter->step;
    s->carried_flags |= may_break && starts ? TW_LETTER_MAY_START_LINE : 0;
    if (character.flags & TW_IS_IGNORABLE && character.grapheme <= TW_GRAPHEME_CR && letter->code != '\t') {
        s->carried_flags |= letter->code == SOFT_HYPHEN ? TW_LETTER_AFTER_SOFT_HYPHEN : 0;
        return false;
    }
    s->marks = is_mark ? s->marks + 1 : 0;
    if (s->marks > MAX_MARKS) {
        return false;
    }
    letter->flags = starts ? s->carried_flags | TW_LETTER_STARTS_GRAPHEME : 0;
    s->carried_flags = 0;
    return true;
}

void tw_analyse_letters(tw_typesetter *t) {
    const int32_t given = TW_ITEM_COUNT(t->letters, tw_letter);
    uint32_t *codes = tw_room_for(t, &t->codes, given + TW_MAX_SUFFIX, sizeof *codes);
    int32_t *clusters = tw_room_for(t, &t->clusters, given + TW_MAX_SUFFIX, sizeof *clusters);
    t->failed |= !tw_buffer_reserve(&t->letters, TW_MAX_SUFFIX * sizeof(tw_letter));
    if (t->failed || codes == NULL || clusters == NULL) {
        return;
    }
    resolve_levels(t, given, clusters);
    tw_letter *letters = tw_letters(t);
    scan s = {0};
    int32_t count = 0;
    for (int32_t i = 0; i < given; i++) {
        tw_letter letter = letters[i];
        if (!divide(&s, &letter, i + 1 < given ? letters[i + 1].code : 0)) {
            continue;
        }
        const tw_letter *first = &letters[s.first];
        if (letter.flags & TW_LETTER_STARTS_GRAPHEME || count - s.first == MAX_GRAPHEME) {
            const bool joins = count > 0 && is_cursive(first) && is_cursive(&letter);
            letter.flags |= TW_LETTER_STARTS_GRAPHEME;
            letter.flags |= count > 0 && clings(first->code, letter.code) ? TW_LETTER_CLINGS : 0;
            letter.step = ++s.step;
            letter.beat = joins ? first->beat : (uint16_t)count;
            s.first = count;
        } else {
            letter.look = first->look;
            letter.level = first->level;
        }
        codes[count] = letter.code == '\t' || letter.code == NO_BREAK_SPACE ? ' ' : letter.code;
        clusters[count] = s.first;
        letters[count++] = letter;
    }
    t->letters.size = (size_t)count * sizeof(tw_letter);
    t->layout.steps = s.step - 1; /* The last line feed is not the text's. */
}
