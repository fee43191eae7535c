#include "layout.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "common/c_tokens.h"

typedef const tw_c_token *Cursor;

/* Tags, type names and constants share one name space here, which at worst takes in too much. */
typedef struct Definition {
    Cursor name;
    Cursor first, end;
    bool constant;
    bool reached, written;
} Definition;

typedef struct Unit {
    tw_buffer tokens;
    tw_buffer definitions;
} Unit;

static bool is(Cursor token, const char *text) {
    return token->text[0] == text[0] && token->length == strlen(text) &&
           memcmp(token->text, text, token->length) == 0;
}

static bool is_one_of(Cursor token, const char *marks) {
    return token->length == 1 && strchr(marks, token->text[0]) != NULL;
}

static bool is_edge(Cursor token) {
    return token->length == 0;
}

/* The token after this one, or after all that it opens. */
static Cursor skip(Cursor at) {
    int depth = 0;
    do {
        depth += is_one_of(at, "({[") - is_one_of(at, ")}]");
        at += !is_edge(at);
    } while (depth > 0 && !is_edge(at));
    return at;
}

static Cursor skip_attributes(Cursor at) {
    while (is(at, "__attribute__") || is(at, "__declspec") || is(at, "alignas")) {
        at = skip(at + 1);
    }
    return at;
}

static Cursor skip_until(Cursor at, const char *marks) {
    while (!is_edge(at) && !is_one_of(at, marks)) {
        at = skip(at);
    }
    return at;
}

static void define(Unit *unit, Definition definition) {
    tw_buffer_append(&unit->definitions, &definition, sizeof definition);
}

static Definition *definitions_of(const Unit *unit, size_t *count) {
    *count = unit->definitions.size / sizeof(Definition);
    return (Definition *)(void *)unit->definitions.bytes;
}

/* A constant's value depends on those before it, back to the last that was given one. */
static void define_constants(Unit *unit, Cursor at) {
    bool counts = false;
    for (Cursor name = at; name->word; name = skip(skip_until(name, ",}"))) {
        counts = counts || !is(skip_attributes(name + 1), "=");
        if (!is(skip_until(name, ",}"), ",")) {
            break;
        }
    }
    for (Cursor first = at; at->word;) {
        Cursor end = skip_until(at, ",}");
        first = is(skip_attributes(at + 1), "=") ? at : first;
        define(unit, (Definition){at, first, end, .constant = true, .reached = counts});
        at = end + is(end, ",");
    }
}

static void define_tagged(Unit *unit, Cursor keyword) {
    Cursor tag = skip_attributes(keyword + 1 + is(keyword + 1, "class"));
    Cursor body = tag + tag->word;
    /* C++ has base classes, and enums of a stated type. */
    body = is(body, ":") ? skip_until(body, "{;)") : body;
    if (!is(body, "{")) {
        return;
    }
    if (tag->word) {
        define(unit, (Definition){tag, keyword, skip_attributes(skip(body))});
    }
    if (is(keyword, "enum")) {
        define_constants(unit, body + 1);
    }
}

static void define_aliases(Unit *unit, Cursor keyword) {
    Cursor end = skip_until(keyword, ";");
    for (Cursor at = keyword + 1; at < end; at = skip(at)) {
        if (at->word && is_one_of(skip_attributes(at + 1), ";,[")) {
            define(unit, (Definition){at, keyword, end});
        }
    }
}

static void find_definition(Unit *unit, Cursor at) {
    if (is(at, "typedef")) {
        define_aliases(unit, at);
    } else if (is(at, "using") && at[1].word && is(at + 2, "=")) {
        define(unit, (Definition){at + 1, at, skip_until(at, ";")});
    } else if (is(at, "struct") || is(at, "union") || is(at, "enum") || is(at, "class")) {
        define_tagged(unit, at);
    }
}

static void reach(const Unit *unit, Cursor first, Cursor end, bool constants_too) {
    size_t count;
    Definition *definitions = definitions_of(unit, &count);
    for (Cursor at = first; at < end; at++) {
        for (size_t i = 0; i < count && at->word; i++) {
            Definition *definition = &definitions[i];
            definition->reached |= (constants_too || !definition->constant) &&
                                   definition->name->length == at->length &&
                                   memcmp(definition->name->text, at->text, at->length) == 0;
        }
    }
}

static void reach_from_use(const Unit *unit, Cursor at) {
    if (is(at, "sizeof") && is(at + 1, "(")) {
        reach(unit, at, skip(at + 1), false);
    } else if (is(at, "tw_state_at") || is(at, "tw_view_at") || is(at, "tw_scene_state")) {
        Cursor first = at;
        while (!is_edge(first) && !is_one_of(first, ";{}")) {
            first--;
        }
        reach(unit, first, at, false);
    }
}

/* Whether `text` has the `length` bytes at `line` as one of its lines. */
static bool has_line(const char *text, const char *line, size_t length) {
    for (; text != NULL && *text != '\0'; text += strcspn(text, "\n") + 1) {
        if (strncmp(text, line, length) == 0) {
            return true;
        }
    }
    return false;
}

static void write_line(tw_buffer *layout, const Definition *definition) {
    uint64_t hash = definition->first->packing;
    for (Cursor at = definition->first; at < definition->end; at++) {
        bool trailing_comma = is(at, ",") && is(at + 1, "}");
        hash = trailing_comma ? hash : tw_hash(at->text, at->length, hash);
    }
    char line[256];
    int name_length = definition->name->length < 200 ? (int)definition->name->length : 200;
    snprintf(line, sizeof line, "%.*s %016" PRIx64 "\n", name_length, definition->name->text, hash);
    if (!has_line((const char *)layout->bytes, line, strlen(line))) {
        tw_buffer_append(layout, line, strlen(line));
    }
}

static void write_reached(const Unit *unit, tw_buffer *layout) {
    size_t count;
    Definition *definitions = definitions_of(unit, &count);
    for (bool more = true; more;) {
        more = false;
        for (size_t i = 0; i < count; i++) {
            if (definitions[i].reached && !definitions[i].written) {
                more = definitions[i].written = true;
                reach(unit, definitions[i].first, definitions[i].end, true);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (definitions[i].reached) {
            write_line(layout, &definitions[i]);
        }
    }
}

bool tw_layout_add(tw_buffer *layout, const char *preprocessed) {
    Unit unit = {0};
    tw_c_tokenize(preprocessed, &unit.tokens);
    if (!unit.tokens.failed) {
        Cursor first = (Cursor)(const void *)unit.tokens.bytes + 1;
        for (Cursor at = first; !is_edge(at); at++) {
            if (at->own) {
                find_definition(&unit, at);
            }
        }
        for (Cursor at = first; !is_edge(at); at++) {
            if (at->own) {
                reach_from_use(&unit, at);
            }
        }
        write_reached(&unit, layout);
    }
    bool whole = !unit.tokens.failed && !unit.definitions.failed && !layout->failed;
    tw_buffer_free(&unit.tokens);
    tw_buffer_free(&unit.definitions);
    return whole;
}

bool tw_layout_keeps(const char *before, const char *after, tw_error *error) {
    for (const char *line = before; *line != '\0'; line += strcspn(line, "\n") + 1) {
        if (!has_line(after, line, strcspn(line, "\n") + 1)) {
            return tw_fail(error, "%.*s has changed", (int)strcspn(line, " "), line);
        }
    }
    return true;
}
