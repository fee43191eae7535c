/* Reads tags, accents and the marks round arguments. */
#include <stdlib.h>

#include <tickwell/debug.h>
#include <tickwell/input.h>

#include "base/text.h"
#include "draw/text/private.h"

enum { MAX_DEPTH = 16, USUAL_PAUSE = 10, MAX_PAUSE = 1000, MAX_WIDTH = 64 };

/* Those before BOLD have an end, and it is a WEIGHT. */
typedef enum tag_kind { COLOR, FONT, WEIGHT, WAVE, SHAKE, BOLD, IMG, BUTTON, PAUSE, TAG_KINDS } tag_kind;
#define PAIRED_TAGS BOLD

typedef struct tag {
    tag_kind kind;
    bool is_end;
    tw_excerpt value;
    tw_excerpt frame, player, width;
} tag;

typedef struct reader {
    tw_typesetter *t;
    tw_text_look look;
    bool look_is_listed, is_accented;
    /* Each kind of tag ends by itself, so they need not nest. This is how it was before each. */
    tw_text_look before[PAIRED_TAGS][MAX_DEPTH];
    int depth[PAIRED_TAGS];
    int32_t pause;
    uint8_t flags;
} reader;

const char *tw_excerpt_text(const char *text, tw_excerpt excerpt, char name[TW_MAX_TAG]) {
    int length = 0;
    for (const char *at = text + excerpt.start; at < text + excerpt.start + excerpt.length; at++) {
        name[length] = *at;
        length += *at != TW_ARGUMENT_START && *at != TW_ARGUMENT_END;
    }
    name[length] = '\0';
    return name;
}

static void add_letter(reader *r, uint32_t code, int32_t offset) {
    tw_typesetter *t = r->t;
    if (!r->look_is_listed) {
        tw_text_look look = r->look;
        look.ink = r->is_accented ? TW_INK_ACCENT : look.ink;
        tw_push(t, &t->looks, &look, sizeof look);
        r->look_is_listed = true;
    }
    const tw_letter letter = {code,
                              tw_character_of(code),
                              offset,
                              r->pause,
                              TW_ITEM_COUNT(t->looks, tw_text_look) - 1,
                              .flags = r->flags};
    tw_push(t, &t->letters, &letter, sizeof letter);
    r->pause = 0;
    r->flags &= TW_LETTER_IN_ARGUMENT;
}

static bool read_number(const reader *r, tw_excerpt excerpt, int low, int high, int32_t *number) {
    char text[TW_MAX_TAG];
    uint64_t count;
    if (excerpt.length == 0) {
        return true;
    }
    const bool is_good = tw_text_to_count(tw_excerpt_text(r->t->text, excerpt, text), &count) &&
                         count >= (uint64_t)low && count <= (uint64_t)high;
    *number = is_good ? (int32_t)count : *number;
    return is_good;
}

static bool read_color(const char *text, tw_color *color) {
    static const char *const names[] = {"white", "light_gray", "gray",   "dark_gray", "black",
                                        "red",   "orange",     "yellow", "green",     "cyan",
                                        "blue",  "purple",     "pink",   "brown"};
    const tw_color colors[] = {TW_WHITE,  TW_LIGHT_GRAY, TW_GRAY, TW_DARK_GRAY, TW_BLACK,  TW_RED,  TW_ORANGE,
                               TW_YELLOW, TW_GREEN,      TW_CYAN, TW_BLUE,      TW_PURPLE, TW_PINK, TW_BROWN};
    for (int i = 0; i < TW_COUNT(names); i++) {
        if (tw_text_same_name(text, names[i])) {
            *color = colors[i];
            return true;
        }
    }
    const size_t digits = *text == '#' ? strspn(++text, "0123456789abcdefABCDEF") : 0;
    if (text[digits] != '\0' || (digits != 3 && digits != 6 && digits != 8)) {
        return false;
    }
    const uint32_t v = (uint32_t)strtoul(text, NULL, 16);
    *color = digits == 3   ? TW_RGBA((v >> 8) * 17, (v >> 4 & 15) * 17, (v & 15) * 17, 255)
             : digits == 6 ? TW_RGB(v)
                           : TW_RGBA(v >> 24, v >> 16, v >> 8, v);
    return true;
}

/* Takes a word, and after an equals sign its value, which may be in quotes. */
static const char *read_pair(const char *text, const char *at, char key[TW_MAX_TAG], tw_excerpt *value) {
    at += strspn(at, " ");
    const size_t length = strcspn(at, " =]");
    tw_excerpt_text(at, (tw_excerpt){0, (int32_t)length}, key);
    at += length + strspn(at + length, " ");
    *value = (tw_excerpt){0};
    if (*at == '=') {
        at += 1 + strspn(at + 1, " ");
        const bool is_quoted = *at == '"';
        at += is_quoted;
        *value = (tw_excerpt){(int32_t)(at - text), (int32_t)strcspn(at, is_quoted ? "\"]" : " ]")};
        at += value->length;
        at += is_quoted && *at == '"';
    }
    return at + strspn(at, " ");
}

/* These return what is wrong, or NULL. */

static const char *parse_tag(const char *text, const char *at, tag *found) {
    static const char *const names[TAG_KINDS] = {"color", "font", "weight", "wave", "shake",
                                                 "b",     "img",  "button", "pause"};
    char key[TW_MAX_TAG];
    at += strspn(at, " ");
    *found = (tag){.is_end = *at == '/'};
    at = read_pair(text, at + found->is_end, key, &found->value);
    while (found->kind < TAG_KINDS &&
           !tw_text_same(tw_text_same(key, "colour") ? "color" : key, names[found->kind])) {
        found->kind++;
    }
    if (found->kind == TAG_KINDS) {
        return "there is no such tag; for a bracket itself, write two";
    }
    while (*at != ']') {
        tw_excerpt value;
        at = read_pair(text, at, key, &value);
        tw_excerpt *option = found->kind == IMG && tw_text_same(key, "frame")       ? &found->frame
                             : found->kind == IMG && tw_text_same(key, "width")     ? &found->width
                             : found->kind == BUTTON && tw_text_same(key, "player") ? &found->player
                                                                                    : NULL;
        if (option == NULL || value.length == 0) {
            return "it has no such option; a value with a space in it needs quotes";
        }
        *option = value;
    }
    const bool takes_none =
        found->is_end || found->kind == WAVE || found->kind == SHAKE || found->kind == BOLD;
    return takes_none && found->value.length > 0 ? "it takes no value"
           : !takes_none && found->kind != PAUSE && found->value.length == 0
               ? "it needs a value, after an equals sign"
               : NULL;
}

static const char *end_tag(reader *r, tag_kind kind) {
    if (kind >= PAIRED_TAGS || r->depth[kind] == 0) {
        return "no such tag is open";
    }
    const tw_text_look *before = &r->before[kind][--r->depth[kind]];
    r->look.color = kind == COLOR ? before->color : r->look.color;
    r->look.ink = kind == COLOR ? before->ink : r->look.ink;
    r->look.font = kind == FONT ? before->font : r->look.font;
    r->look.weight = kind == WEIGHT ? before->weight : r->look.weight;
    r->look.waves = kind == WAVE ? before->waves : r->look.waves;
    r->look.shakes = kind == SHAKE ? before->shakes : r->look.shakes;
    return NULL;
}

static const char *start_tag(reader *r, const tag *found, tag_kind kind) {
    char value[TW_MAX_TAG];
    tw_text_look look = r->look;
    tw_excerpt_text(r->t->text, found->value, value);
    if (kind == COLOR) {
        look.ink = tw_text_same(value, "accent") ? TW_INK_ACCENT : TW_INK_OWN;
        if (look.ink == TW_INK_OWN && !read_color(value, &look.color)) {
            return "a colour is a name such as red, or digits such as #ff8000";
        }
    } else if (kind == WEIGHT) {
        look.weight = TW_BOLD_WEIGHT;
        if (!read_number(r, found->value, 1, 1000, &look.weight)) {
            return "a weight is a number from 1 to 1000";
        }
    }
    look.font = kind == FONT ? found->value : look.font;
    look.waves |= kind == WAVE;
    look.shakes |= kind == SHAKE;
    if (r->depth[kind] == MAX_DEPTH) {
        return "16 tags of its kind are open, which is the most";
    }
    r->before[kind][r->depth[kind]++] = r->look;
    r->look = look;
    return NULL;
}

static const char *add_inset(reader *r, const tag *found, int32_t offset) {
    const tw_text_look round_it = r->look;
    const bool is_picture = found->kind == IMG;
    int32_t number = is_picture ? 0 : TW_ANY_PLAYER;
    int32_t width = 1;
    if (!read_number(r, found->frame, 0, UINT16_MAX, &number) ||
        !read_number(r, found->width, 1, MAX_WIDTH, &width) ||
        !read_number(r, found->player, 0, TW_MAX_PLAYERS - 1, &number)) {
        return "its option needs a whole number, within its limit";
    }
    r->look.inset = is_picture ? TW_INSET_PICTURE : TW_INSET_PROMPT;
    r->look.name = found->value;
    r->look.number = number;
    r->look.width = (float)width;
    r->look_is_listed = false;
    add_letter(r, TW_INSET_CODE, offset);
    r->look = round_it;
    return NULL;
}

static const char *apply_tag(reader *r, int32_t offset) {
    tag found;
    const char *fault = parse_tag(r->t->text, r->t->text + offset + 1, &found);
    const tag_kind kind = found.kind == BOLD ? WEIGHT : found.kind;
    if (fault != NULL || found.is_end) {
        return fault != NULL ? fault : end_tag(r, kind);
    }
    if (kind != PAUSE) {
        return kind < PAIRED_TAGS ? start_tag(r, &found, kind) : add_inset(r, &found, offset);
    }
    int32_t steps = USUAL_PAUSE;
    if (!read_number(r, found.value, 0, MAX_PAUSE, &steps)) {
        return "a pause is a number of steps, up to 1000";
    }
    r->pause += steps;
    return NULL;
}

/* Sets how long the tag is. Of the arguments, only a number may be a part of one. */
static const char *find_end_of_tag(const char *at, int32_t room, int32_t *length) {
    bool in_argument = false;
    for (*length = 1; *length < tw_min_int(room, TW_MAX_TAG) && at[*length] != '[' && at[*length] != '\n';) {
        const char c = at[(*length)++];
        if (c == TW_ARGUMENT_START || c == TW_ARGUMENT_END) {
            in_argument = c == TW_ARGUMENT_START;
        } else if (in_argument && (c < '0' || c > '9')) {
            (*length)--;
            return "only a number can be an argument in a tag; for a bracket itself, write two";
        } else if (c == ']') {
            return NULL;
        }
    }
    return "it has no closing bracket; for a bracket itself, write two";
}

static void report(tw_typesetter *t, tw_excerpt bad, const char *fault) {
    char name[TW_MAX_TAG];
    char shown[TW_SHOWN_TEXT];
    tw_error error;
    bad.length = tw_min_int(bad.length, TW_MAX_TAG - 1);
    tw_fail(&error, "the markup \"%s\" shows as text: %s",
            tw_utf8_shown(tw_excerpt_text(t->text, bad, name), shown), fault);
    if (t->markup_fault != NULL) {
        *t->markup_fault = error;
        return;
    }
    const tw_id id = tw_id_of(error.message);
    int known = 0;
    while (known < t->fault_count && t->faults[known] != id) {
        known++;
    }
    if (known == t->fault_count && known < TW_REMEMBERED_FAULTS) {
        t->faults[t->fault_count++] = id;
        tw_warn("%s%s", error.message,
                t->fault_count == TW_REMEMBERED_FAULTS ? " (no more are reported)" : "");
    }
}

/* Returns how many bytes it took, which is none for a bad tag. A text's first fault is often the cause of its
 * others, so only that is reported. */
static int32_t read_tag(reader *r, int32_t offset, bool *has_fault) {
    int32_t length;
    const char *fault = find_end_of_tag(r->t->text + offset, r->t->length - offset, &length);
    fault = fault != NULL ? fault : apply_tag(r, offset);
    if (fault != NULL && !*has_fault) {
        report(r->t, (tw_excerpt){offset, length}, fault);
        *has_fault = true;
    }
    r->look_is_listed &= fault != NULL;
    return fault == NULL ? length : 0;
}

void tw_read_markup(tw_typesetter *t) {
    const tw_layout_request *request = &t->request;
    reader r = {t, {.weight = request->weight}};
    bool has_fault = false;
    t->letters.size = t->looks.size = 0;
    for (const char *at = t->text; at < t->text + t->length && !t->failed;) {
        const int32_t offset = (int32_t)(at - t->text);
        const bool is_open = (r.flags & TW_LETTER_IN_ARGUMENT) == 0;
        const bool is_tag = is_open && request->reads_tags && *at == '[';
        const bool is_accent = is_open && request->reads_accents && *at == '*';
        if (request->reads_arguments && (*at == TW_ARGUMENT_START || *at == TW_ARGUMENT_END)) {
            r.flags = *at++ == TW_ARGUMENT_START ? TW_LETTER_IN_ARGUMENT | TW_LETTER_OPENS_ARGUMENT : 0;
            continue;
        }
        if ((is_tag || is_accent) && at[1] == at[0]) {
            at++;
        } else if (is_accent) {
            r.is_accented = !r.is_accented;
            r.look_is_listed = false;
            at++;
            continue;
        } else if (is_tag) {
            const int32_t length = read_tag(&r, offset, &has_fault);
            at += length;
            if (length > 0) {
                continue;
            }
        }
        const uint32_t code = tw_utf8_next(&at);
        add_letter(&r, code == 0x2028 || code == 0x2029 ? '\n' : code, offset);
    }
    r.flags = 0;
    add_letter(&r, '\n', t->length);
}
