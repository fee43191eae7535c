/* Failure, memory, attributes and files. */
#include "formats/tmx_reader.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include <tickwell/memory.h>

#include "base/text.h"

enum { BLOCK_SIZE = 1 << 16, BLOCK_HEADER = 48, WORD_SIZE = 64 };

typedef struct tw_map_block {
    struct tw_map_block *next;
    tw_arena arena;
} tw_map_block;

_Static_assert(sizeof(tw_map_block) <= BLOCK_HEADER, "a block's arena follows its header");

bool tw_tmx_fail(tw_tmx *tmx, tw_node at, const char *format, ...) {
    if (tmx->failed) {
        return false;
    }
    tw_error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    tmx->failed = true;
    return tw_fail(tmx->error, "%s:%d: %s", tmx->file, at->line, cause.message);
}

void *tw_tmx_take(tw_tmx *tmx, tw_node at, size_t count, size_t size) {
    tw_map_data *data = tmx->data;
    if (data->bytes > TW_TMX_MAX_BYTES || count > (TW_TMX_MAX_BYTES - data->bytes) / size) {
        tw_tmx_fail(tmx, at, "the map needs more than the limit of 1 GiB of memory");
    }
    if (tmx->failed) {
        return NULL;
    }
    const size_t bytes = count > 0 ? count * size : 1;
    void *piece = data->blocks != NULL ? tw_arena_take(&data->blocks->arena, bytes) : NULL;
    if (piece != NULL) {
        return piece;
    }
    const size_t room = bytes > BLOCK_SIZE ? bytes : BLOCK_SIZE;
    tw_map_block *block = tw_alloc(BLOCK_HEADER + room);
    if (block == NULL) {
        tw_tmx_fail(tmx, at, "not enough memory for the map");
        return NULL;
    }
    *block = (tw_map_block){data->blocks, {(uint8_t *)block + BLOCK_HEADER, room, bytes}};
    data->blocks = block;
    data->bytes += room;
    return block->arena.block;
}

void tw_tmx_destroy(tw_map_data *data) {
    for (tw_map_block *block = data != NULL ? data->blocks : NULL, *next; block != NULL; block = next) {
        next = block->next;
        tw_free(block, BLOCK_HEADER + block->arena.size);
    }
    tw_free(data, sizeof *data);
}

bool tw_tmx_list(tw_tmx *tmx, tw_node at, tw_buffer *list, const void *item, const char *what) {
    if (list->size == TW_TMX_MAX_FILES * sizeof item) {
        return tw_tmx_fail(tmx, at, "there are more than the limit of %d %s", TW_TMX_MAX_FILES, what);
    }
    return tw_buffer_append(list, (const void *)&item, sizeof item) ||
           tw_tmx_fail(tmx, at, "not enough memory");
}

tw_node tw_tmx_find(tw_node node, const char *name) {
    while (node != NULL && !tw_tmx_is(node, name)) {
        node = node->next;
    }
    return node;
}

int tw_tmx_count(tw_node parent, const char *name) {
    int count = 0;
    TW_EACH_CHILD (child, parent, name) {
        count++;
    }
    return count;
}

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

bool tw_tmx_parse(tw_tmx *tmx, const char *path, tw_bytes file, const char *root, tw_xml *xml) {
    tmx->file = path;
    if (file.size == 0 || file.bytes[0] == '{') {
        tmx->failed = true;
        return tw_fail(tmx->error, "%s:1: %s", path,
                       file.size == 0 ? "the file is empty" : "this is JSON; save it from Tiled as XML");
    }
    if (!tw_xml_parse(xml, path, file.bytes, file.size, tmx->error)) {
        tmx->failed = true;
        return false;
    }
    return tw_tmx_is(xml->root, root) ||
           tw_tmx_fail(tmx, xml->root, "this is not a Tiled %s: it starts with <%s>", root, xml->root->name);
}

bool tw_tmx_open(tw_tmx *tmx, tw_node at, const char *path, const char *root, tw_xml *xml) {
    if (tmx->failed) {
        return false;
    }
    tw_buffer file = {0};
    tw_error cause;
    if (!tmx->files.read(tmx->files.user, path, &file, &cause)) {
        tw_tmx_fail(tmx, at, "%s %s", root, cause.message);
    } else if (file.size > TW_TMX_MAX_OPENED_BYTES - tmx->bytes_opened) {
        tw_tmx_fail(tmx, at, "the tilesets and templates are larger than the limit of 64 MiB in all");
    }
    tmx->bytes_opened += file.size;
    const bool opened = !tmx->failed && tw_tmx_parse(tmx, path, (tw_bytes){file.bytes, file.size}, root, xml);
    tw_buffer_free(&file);
    return opened;
}
