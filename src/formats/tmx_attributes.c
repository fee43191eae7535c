/* The values of attributes: texts, numbers, choices, colours and paths. */
#include <math.h>
#include <stdio.h>

#include "base/text.h"
#include "formats/tmx_reader.h"

enum { WORD_SIZE = 64 };

const char *tw_tmx_keep(tw_tmx *tmx, tw_node at, const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = size > 1 ? tw_tmx_take(tmx, at, size, 1) : NULL;
    return copy != NULL ? memcpy(copy, text, size) : "";
}

const char *tw_tmx_text(tw_tmx *tmx, tw_node node, const char *name, const char *otherwise) {
    const char *text = tw_xml_attribute(node, name);
    return text != NULL && text[0] != '\0' ? tw_tmx_keep(tmx, node, text) : otherwise;
}

/* Tiled 1.9 alone wrote "class" for tiles and objects. */
const char *tw_tmx_class(tw_tmx *tmx, tw_node node, const char *otherwise) {
    return tw_tmx_text(tmx, node, "class", tw_tmx_text(tmx, node, "type", otherwise));
}

/* An attribute without the blanks round it, or NULL if that leaves nothing. */
static const char *word_of(tw_tmx *tmx, tw_node node, const char *name, char copy[WORD_SIZE]) {
    const char *text = tw_xml_attribute(node, name);
    if (text != NULL && strlen(text) >= WORD_SIZE) {
        tw_tmx_fail(tmx, node, "%s=\"%.20s...\" is too long", name, text);
        return NULL;
    }
    const char *word = text != NULL ? tw_text_trim(memcpy(copy, text, strlen(text) + 1)) : "";
    return word[0] != '\0' ? word : NULL;
}

double tw_tmx_number(tw_tmx *tmx, tw_node node, const char *name, double otherwise, double limit) {
    char copy[WORD_SIZE];
    const char *word = word_of(tmx, node, name, copy);
    double number = otherwise;
    if (word != NULL && !tw_text_to_number(word, &number)) {
        tw_tmx_fail(tmx, node, "%s=\"%s\" is not a number", name, word);
    } else if (word != NULL && fabs(number) > limit) {
        tw_tmx_fail(tmx, node, "%s=\"%s\" is beyond the limit of %.10g", name, word, limit);
        return otherwise;
    }
    return number;
}

int tw_tmx_int(tw_tmx *tmx, tw_node node, const char *name, int otherwise, int low, int high) {
    const double number = tw_tmx_number(tmx, node, name, otherwise, INFINITY);
    if (number >= low && number <= high && number == floor(number)) {
        return (int)number;
    }
    const char *text = tw_xml_attribute(node, name);
    if (text == NULL) {
        tw_tmx_fail(tmx, node, "<%s> has no %s", node->name, name);
    } else {
        tw_tmx_fail(tmx, node, "%s=\"%s\" must be a whole number from %d to %d", name, text, low, high);
    }
    return low;
}

float tw_tmx_float(tw_tmx *tmx, tw_node node, const char *name, float otherwise) {
    return (float)tw_tmx_number(tmx, node, name, otherwise, TW_TMX_MAX_NUMBER);
}

tw_tile tw_tmx_gid(tw_tmx *tmx, tw_node node, tw_tile otherwise) {
    const double number = tw_tmx_number(tmx, node, "gid", otherwise, UINT32_MAX);
    if (number < 0 || number != floor(number)) {
        return tw_tmx_fail(tmx, node, "gid=\"%s\" is not a tile's number", tw_xml_attribute(node, "gid"));
    }
    return (tw_tile)number;
}

int tw_tmx_choice(tw_tmx *tmx, tw_node node, const char *name, const char *choices) {
    char copy[WORD_SIZE];
    const char *word = word_of(tmx, node, name, copy);
    int index = 0;
    for (const char *rest = choices; word != NULL && *rest != '\0'; index++) {
        char choice[WORD_SIZE];
        const size_t length = strcspn(rest, ",");
        snprintf(choice, sizeof choice, "%.*s", (int)length, rest);
        if (tw_text_same(word, choice)) {
            return index;
        }
        rest += length + strspn(rest + length, ", ");
    }
    if (word != NULL) {
        tw_tmx_fail(tmx, node, "%s=\"%s\" is not supported; it must be one of %s", name, word, choices);
    }
    return 0;
}

bool tw_tmx_bool(tw_tmx *tmx, tw_node node, const char *name, bool otherwise) {
    char copy[WORD_SIZE];
    return word_of(tmx, node, name, copy) != NULL
               ? tw_tmx_choice(tmx, node, name, "0, 1, false, true") % 2 != 0
               : otherwise;
}

tw_color tw_tmx_color(tw_tmx *tmx, tw_node node, const char *name, tw_color otherwise) {
    char copy[WORD_SIZE];
    const char *word = word_of(tmx, node, name, copy);
    if (word == NULL) {
        return otherwise;
    }
    const char *digits = word + (word[0] == '#');
    const size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] != '\0' || (length != 6 && length != 8)) {
        tw_tmx_fail(tmx, node, "%s=\"%s\" is not a colour such as #RRGGBB or #AARRGGBB", name, word);
        return otherwise;
    }
    uint32_t value = 0xff;
    for (size_t i = 0; i < length; i++) {
        value = value << 4 | (uint32_t)(digits[i] <= '9' ? digits[i] - '0' : (digits[i] | 32) - 'a' + 10);
    }
    return TW_RGBA(value >> 16, value >> 8, value, value >> 24);
}

/* Drops "." and "folder/..", so that one file has one path. */
static void tidy_path(char *path) {
    char *start = path + strspn(path, "/");
    char *end = start;
    int folders = 0;
    for (const char *part = start; *part != '\0';) {
        const size_t length = strcspn(part, "/");
        const size_t taken = length + (part[length] == '/');
        const bool goes_up = length == 2 && part[0] == '.' && part[1] == '.';
        if (goes_up && folders > 0) {
            do {
                end--;
            } while (end > start && end[-1] != '/');
            folders--;
        } else if (length > 1 || (length == 1 && part[0] != '.')) {
            end = (char *)memmove(end, part, taken) + taken;
            folders += !goes_up;
        }
        part += taken;
    }
    *end = '\0';
}

const char *tw_tmx_path(tw_tmx *tmx, tw_node node, const char *name) {
    const char *given = tw_xml_attribute(node, name);
    if (given == NULL || given[0] == '\0') {
        return "";
    }
    const bool is_absolute = given[0] == '/' || given[0] == '\\' || given[1] == ':';
    size_t folder = is_absolute ? 0 : strlen(tmx->file);
    while (folder > 0 && tmx->file[folder - 1] != '/' && tmx->file[folder - 1] != '\\') {
        folder--;
    }
    const size_t size = folder + strlen(given) + 1;
    char *path = tw_tmx_take(tmx, node, size, 1);
    if (path == NULL) {
        return "";
    }
    snprintf(path, size, "%.*s%s", (int)folder, tmx->file, given);
    for (char *slash = strchr(path, '\\'); slash != NULL; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    tidy_path(path);
    return path;
}
