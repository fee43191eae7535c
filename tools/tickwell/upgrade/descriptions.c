/* Turns `(tw_sprite){...}` into `TW_SPRITE(...)`, and so for every description. */
#include "steps.h"
#include "values.h"

typedef enum Sort {
    PLAIN,
    GROUP,  /* It has parts, which braces may or may not gather. */
    CHOICE, /* Its zero chose a way of working, so a variable may be zero on purpose. */
    SIZE,   /* A group whose zero made a circle, as that of a collider still does. */
    ARRAY,  /* It points to many, which are out of sight. */
    COLORS,
    SPRITE
} Sort;

typedef struct Field {
    const char *name;
    const char *usual; /* What its zero stood for; NULL if that was zero. */
    Sort sort;
} Field;

typedef struct Kind {
    const char *type, *macro;
    Field fields[20]; /* In order, up to the last whose zero stood for something. */
} Kind;

#define WHITE "TW_RGB_INIT(0xffffff)"
#define AUTO_PAIR "{TW_AUTO, TW_AUTO}"

/* clang-format off */
static const Kind kinds[] = {
    {"tw_sprite", "TW_SPRITE", {{"sheet"}, {"frame"}, {"position", NULL, GROUP}, {"origin", NULL, GROUP},
        {"scale", "{1, 1}", GROUP}, {"angle"}, {"flip"}, {"tint", WHITE, GROUP}}},
    {"tw_sprites", "TW_SPRITES", {{"sprite", NULL, SPRITE}, {"count"}, {"positions"}, {"angles"},
        {"scales", "{1, 1}", ARRAY}, {"tints", WHITE, ARRAY}}},
    {"tw_sound", "TW_SOUND", {{"path"}, {"volume", "1"}, {"pan"}, {"pitch", "1"}}},
    {"tw_text", "TW_TEXT", {{"position", NULL, GROUP}, {"size", "TW_AUTO"}, {"color", WHITE, GROUP}, {"align"},
        {"wrap", "TW_AUTO", CHOICE}, {"blend"}, {"font"}, {"valign"}, {"line_spacing", "1"},
        {"accent", "TW_AUTO_COLOR", GROUP}}},
    {"tw_shape", "TW_SHAPE", {{"position", NULL, GROUP}, {"size", AUTO_PAIR, SIZE}, {"radius"}, {"angle"},
        {"outline", "TW_AUTO", CHOICE}, {"color", WHITE, GROUP}}},
    {"tw_path", "TW_PATH", {{"points"}, {"count"}, {"thickness", "1"}, {"color", WHITE, GROUP}}},
    {"tw_emitter", "TW_EMITTER", {{"name"}, {"count", "1"}, {"rate", "60"}, {"life", "{1, 1}", GROUP},
        {"speed", NULL, GROUP}, {"spread", "TW_TAU", CHOICE}, {"radius"}, {"drag"}, {"gravity", NULL, GROUP},
        {"spin", NULL, GROUP}, {"aligned"}, {"size", AUTO_PAIR, GROUP}, {"growth"}, {"size_easing"},
        {"stretch", "1"}, {"colors", NULL, COLORS}}},
    {"tw_particle_source", "TW_PARTICLE_SOURCE", {{"position", NULL, GROUP}, {"angle"}, {"velocity", NULL, GROUP},
        {"scale", "1"}, {"amount", "1"}, {"tint", WHITE, GROUP}}},
    {"tw_target", "TW_TARGET", {{"width", "TW_AUTO"}, {"height", "TW_AUTO"}, {"background", NULL, GROUP},
        {"filter"}, {"resolution", "1"}}},
    {"tw_vertex", "TW_VERTEX", {{"position", NULL, GROUP}, {"uv", NULL, GROUP}, {"color", WHITE, GROUP}}},
    {"tw_mesh_vertex", "TW_MESH_VERTEX", {{"position", NULL, GROUP}, {"uv", NULL, GROUP}, {"normal", NULL, GROUP},
        {"color", WHITE, GROUP}}},
    {"tw_model", "TW_MODEL", {{"path"}, {"position", NULL, GROUP}, {"rotation", NULL, GROUP},
        {"scale", "{1, 1, 1}", GROUP}, {"animation"}, {"time"}, {"once"}, {"tint", WHITE, GROUP}}},
    {"tw_view_3d", "TW_VIEW_3D", {{"eye", NULL, GROUP}, {"target", NULL, GROUP}, {"up", NULL, GROUP},
        {"field_of_view", "TW_PI / 3"}, {"nearest", "0.01f"}, {"viewport", "{0, 0, TW_AUTO, TW_AUTO}", GROUP},
        {"sun", NULL, GROUP}, {"sunlight", "TW_RGB_INIT(0xa0a0a0)", GROUP},
        {"ambient", "TW_RGB_INIT(0x808080)", GROUP}}},
    {"tw_menu_style", "TW_MENU_STYLE", {{"position", NULL, GROUP}, {"width", "TW_AUTO"}, {"text_size", "TW_AUTO"},
        {"font"}, {"rows", "12"}, {"radius"}, {"text", "TW_RGB_INIT(0xd5dbea)", GROUP},
        {"accent", "TW_RGB_INIT(0xfbd93f)", GROUP}, {"focused_text", "TW_RGB_INIT(0x12141f)", GROUP},
        {"panel", "{0x12, 0x14, 0x1f, 240}", GROUP}, {"border", "TW_RGB_INIT(0x454c6b)", GROUP},
        {"veil", "TW_AUTO_COLOR", GROUP}}},
    {"tw_blit", "TW_BLIT", {{"source"}, {"x"}, {"y"}, {"area", "{0, 0, INT32_MAX, INT32_MAX}", GROUP}}},
};
/* clang-format on */

enum { UNKNOWN = TW_COUNT(kinds[0].fields) - 1 }; /* No kind has a field there. */

/* One mention of a type. */
typedef struct Use {
    tw_source *source;
    const Kind *kind;
    bool is_cpp;
    bool is_static;
} Use;

static void use_macro(const Use *use, int first, int open);

static bool has_parts(const Field *field) {
    return field->sort == GROUP || field->sort == SIZE;
}

static bool names_field(const tw_source *source, int at) {
    return tw_source_is(source, at, ".") && tw_source_is_name(source, at + 1);
}

static int find_field(const Use *use, int name) {
    int place = 0;
    while (use->kind->fields[place].name != NULL &&
           !tw_source_is(use->source, name, use->kind->fields[place].name)) {
        place++;
    }
    return use->kind->fields[place].name != NULL ? place : UNKNOWN;
}

static bool is_computed(const tw_source *source, tw_token_span value) {
    for (int at = value.first; at < value.end; at++) {
        if (tw_source_is_name(source, at) && !tw_source_is(source, at, "TW_PI TW_TAU f")) {
            return true;
        }
    }
    return false;
}

static bool may_be_zero_on_purpose(const tw_source *source, const Field *field, tw_token_span value) {
    const bool is_a_size =
        tw_source_is(source, value.end - 1, "size") && tw_source_is(source, value.end - 2, ". >");
    return tw_source_may_be_zero(source, value) || (field->sort == CHOICE && is_computed(source, value)) ||
           (field->sort == SIZE && is_a_size) || field->sort == ARRAY;
}

static void note_zero(tw_source *source, int at, const Field *field) {
    tw_source_note_zero(source, at, field->name, field->usual);
}

/* A colour of all zeroes ended the list. */
static void upgrade_colors(tw_source *source, int open, int close) {
    int last = close;
    for (int comma = tw_source_end_of_expression(source, open + 1), end; comma < last; comma = end) {
        end = tw_source_end_of_expression(source, comma + 1);
        if (!tw_source_is_number(source, comma + 1) &&
            tw_source_is_zero(source, (tw_token_span){comma + 1, end})) {
            last = comma;
        }
    }
    tw_source_replace(source, tw_span_of(open), "TW_COLORS(");
    tw_source_replace(source, (tw_token_span){last, close + 1}, ")");
}

/* Whether the fields after this comma, or closing brace, have no need of those before. */
static bool ends_run(const tw_source *source, int end) {
    return !tw_source_is(source, end, ",") || tw_source_is(source, end + 1, "}") ||
           names_field(source, end + 1);
}

/* NOLINTBEGIN(misc-no-recursion): a sprite nests once, and an array as deep as it has dimensions. */
static void upgrade_value(const Use *use, const Field *field, tw_token_span whole, tw_token_span value) {
    tw_source *source = use->source;
    const bool in_braces = tw_source_is(source, value.first, "{");
    const bool is_last = !tw_source_is(source, whole.end, ",");
    if (field->sort == ARRAY && tw_source_is(source, value.first, "0 NULL nullptr")) {
        return;
    }
    if ((field->usual != NULL || field->sort == COLORS) && tw_source_is_zero(source, value)) {
        if (ends_run(source, whole.end)) {
            /* With the comma before it, unless that has gone with the field before. */
            const bool follows =
                tw_source_is(source, whole.first - 1, ",") && !tw_source_is_replaced(source, whole.first - 1);
            tw_source_replace(
                source, (tw_token_span){whole.first - follows, whole.end + (!follows && !is_last)}, "%s", "");
        } else if (field->usual != NULL) {
            tw_source_replace(source, value, "%s", field->usual);
        }
    } else if (field->sort == COLORS && in_braces) {
        upgrade_colors(source, value.first, value.end - 1);
    } else if (field->sort == COLORS) {
        tw_source_note(source, value.first, "see that `colors` gets its value from TW_COLORS(...)");
    } else if (field->sort == SPRITE && in_braces) {
        use_macro(&(Use){source, &kinds[0], use->is_cpp, use->is_static}, value.first, value.first);
    } else if (field->usual != NULL && has_parts(field) && tw_source_is_number(source, value.first)) {
        /* As in `.life = 2`, where the other parts were zero. */
        tw_source_prefix(source, value.first, "{");
        tw_source_prefix(source, value.end, "}");
    } else if (field->usual != NULL && may_be_zero_on_purpose(source, field, value)) {
        note_zero(source, value.first, field);
    }
}

/* Whether each value's field can be told. A directive, a macro's arguments or parts without braces hide it.
 */
static bool is_legible(const Use *use, int open, int close) {
    const tw_source *source = use->source;
    for (int at = open; at < close; at++) {
        if (tw_source_is(source, at, "if ifdef ifndef") ||
            (tw_source_is(source, at, "__VA_ARGS__") && tw_source_is(source, at - 1, "{ ,"))) {
            return false;
        }
    }
    for (int first = open + 1, place = 0, end; first < close; first = end + 1) {
        end = tw_source_end_of_expression(source, first);
        const bool is_named = names_field(source, first);
        place = is_named ? find_field(use, first + 1) : place;
        const Field *field = &use->kind->fields[place];
        const bool is_part = is_named && !tw_source_is(source, first + 2, "=");
        if ((is_part || (has_parts(field) && tw_source_is_number(source, is_named ? first + 3 : first))) &&
            !ends_run(source, end)) {
            return false;
        }
        place += field->name != NULL;
    }
    return true;
}

/* Takes out each zero that stood for a default. */
static void upgrade_fields(const Use *use, int open, int close) {
    tw_source *source = use->source;
    const bool legible = is_legible(use, open, close);
    if (!legible) {
        tw_source_note(source, open, "take out of this `%s` any zero that stands for a default",
                       use->kind->macro);
    }
    const Use sprite = {source, &kinds[0], use->is_cpp, use->is_static};
    bool is_given[UNKNOWN + 1] = {0};
    for (int first = open + 1, place = 0, end; first < close; first = end + 1) {
        end = tw_source_end_of_expression(source, first);
        const bool is_named = names_field(source, first);
        const bool in_sprite =
            is_named && tw_source_is(source, first + 1, "sprite") && names_field(source, first + 2);
        const Use *owner = in_sprite ? &sprite : use;
        const int name = first + (in_sprite ? 3 : 1);
        place = is_named ? find_field(owner, name) : legible ? place : UNKNOWN;
        const Field *field = &owner->kind->fields[place];
        const tw_token_span value = {is_named ? name + 2 : first, end};
        if (is_named && !tw_source_is(source, name + 1, "=")) {
            /* As in `.color.r = 255`, where the other parts were zero. */
            if (field->usual != NULL && has_parts(field) && !is_given[place]) {
                tw_source_prefix(source, first, "%s.%s = {0}, ", in_sprite ? ".sprite" : "", field->name);
            }
            is_given[place] = true;
        } else if (field->name != NULL && (legible || ends_run(source, end))) {
            upgrade_value(owner, field, (tw_token_span){first, end}, value);
            is_given[place] = has_parts(field) && !tw_source_is_zero(source, value);
            place++;
        }
    }
}

/* Puts the macro in the place of all from `first` to the brace at `open`. */
static void use_macro(const Use *use, int first, int open) {
    tw_source *source = use->source;
    const int close = tw_source_partner(source, open);
    if (close == open + 2 && tw_source_is(source, open + 1, "0")) {
        tw_source_replace(source, tw_span_of(open + 1), "%s", "");
    } else {
        upgrade_fields(use, open, close);
    }
    if (!use->is_cpp || !names_field(source, open + 1)) {
        tw_source_replace(source, (tw_token_span){first, open + 1}, "%s%s(", use->kind->macro,
                          use->is_static ? "_INIT" : "");
        tw_source_replace(source, (tw_token_span){close - tw_source_is(source, close - 1, ","), close + 1},
                          ")");
    }
}

static void upgrade_array(const Use *use, int open, int dimensions) {
    tw_source *source = use->source;
    const int close = tw_source_partner(source, open);
    for (int at = open + 1; at < close; at = tw_source_end_of_expression(source, at) + 1) {
        int left = dimensions - 1;
        for (int named = 0; tw_source_is(source, at, "[ ="); named++) {
            left -= named > 0 && tw_source_is(source, at, "[");
            at = 1 + (tw_source_is(source, at, "[") ? tw_source_partner(source, at) : at);
        }
        if (tw_source_is(source, at, "{") && left > 0) {
            upgrade_array(use, at, left);
        } else if (tw_source_is(source, at, "{")) {
            use_macro(use, at, at);
        }
    }
}
/* NOLINTEND(misc-no-recursion) */

/* Moves past the brackets after a name or a type, and returns how many pairs there were. */
static int skip_dimensions(const tw_source *source, int *at) {
    int dimensions = 0;
    for (; tw_source_is(source, *at, "["); dimensions++) {
        *at = tw_source_partner(source, *at) + 1;
    }
    return dimensions;
}

/* Notes each later use of the variable that relies on a zero, up to the end of its function or file. */
static void note_later_zeroes(const Use *use, int name, int depth) {
    tw_source *source = use->source;
    const bool is_global = depth == 0 && tw_source_is(source, name + 1, "= ; [");
    for (int at = name + 1; at < source->count; at++) {
        depth += tw_source_is(source, at, "{") - tw_source_is(source, at, "}");
        if (depth == 0 && tw_source_is(source, at, "} ;") && !is_global) {
            return;
        }
        if (!tw_source_same(source, at, name)) {
            continue;
        }
        int accessor = at + 1;
        skip_dimensions(source, &accessor);
        const int part = accessor + 1 + tw_source_is(source, accessor, "-");
        const Field *field = &use->kind->fields[find_field(use, part)];
        if (field->usual == NULL || tw_source_accessor_before(source, part) != accessor) {
            continue;
        }
        const int sign = part + (tw_source_is(source, part + 1, ".") ? 3 : 1);
        const bool is_set = tw_source_is(source, sign, "=") && !tw_source_is(source, sign + 1, "=");
        const bool is_changed = tw_source_is(source, sign, "+ -") && tw_source_is(source, sign + 1, "= + -");
        if (is_changed || (is_set && sign > part + 1)) {
            tw_source_note(source, at, "if `%s` was left out, this starts from %s and not from zero",
                           field->name, field->usual);
        } else if (is_set ? may_be_zero_on_purpose(
                                source, field,
                                (tw_token_span){sign + 1, tw_source_end_of_expression(source, sign)})
                          : tw_source_is_tested_for_zero(source, (tw_token_span){at, sign})) {
            note_zero(source, at, field);
        }
    }
}

/* Gives a variable its value from the macro, and returns the token after its name and dimensions. */
static int upgrade_variable(const Use *use, int name, bool is_pointer) {
    tw_source *source = use->source;
    int at = name + 1;
    const int dimensions = skip_dimensions(source, &at);
    if (is_pointer) {
        return at;
    }
    const int open = at + tw_source_is(source, at, "=");
    const bool is_blank = tw_source_is(source, open, "{") &&
                          tw_source_is_zero(source, (tw_token_span){open, tw_source_partner(source, open)});
    if (tw_source_is(source, at, ";") || (dimensions > 0 && is_blank)) {
        tw_source_note(source, name, "see that `%.*s` gets its value from %s(...) before it is used",
                       (int)tw_source_token(source, name).length, tw_source_token(source, name).text,
                       use->kind->macro);
    } else if (tw_source_is(source, open, "{") && dimensions > 0) {
        upgrade_array(use, open, dimensions);
    } else if (tw_source_is(source, open, "{")) {
        use_macro(use, open, open);
        tw_source_prefix(source, open, "%s", open == at && tw_source_is_replaced(source, open) ? " = " : "");
    }
    return at;
}

static void upgrade_declarations(const Use *use, int first, int depth) {
    tw_source *source = use->source;
    while (first != 0) {
        int name = first;
        while (tw_source_is(source, name, "* & const")) {
            name++;
        }
        if (!tw_source_is_name(source, name)) {
            return;
        }
        const int at = upgrade_variable(use, name, name > first);
        note_later_zeroes(use, name, depth);
        const int end = tw_source_is(source, at, "= { ,") ? tw_source_end_of_expression(source, at) : at;
        first = tw_source_is(source, end, ",") && tw_source_is(source, end + 2, "= [ ; ,") ? end + 1 : 0;
    }
}

static void upgrade_use(Use use, int type, int depth) {
    tw_source *source = use.source;
    tw_source_replace(source, tw_span_of(type), "%s_desc", use.kind->type);
    bool is_extern = false;
    int before = type - 1;
    for (; tw_source_is(source, before, "const struct static extern constexpr"); before--) {
        is_extern = is_extern || tw_source_is(source, before, "extern");
        use.is_static = use.is_static || tw_source_is(source, before, "static");
    }
    int after = type + 1 + tw_source_is(source, type + 1, "const");
    const int dimensions = skip_dimensions(source, &after);
    const bool is_literal = tw_source_is(source, before, "(") && tw_source_is(source, after, ")") &&
                            tw_source_is(source, after + 1, "{");
    if (is_literal && dimensions > 0) {
        upgrade_array(&use, after + 1, dimensions);
    } else if (is_literal) {
        use.is_static = false;
        use_macro(&use, before, after + 1);
    } else if (use.is_cpp && tw_source_is(source, after, "{")) {
        use_macro(&use, type, after);
    } else if (!is_extern) {
        upgrade_declarations(&use, after, depth);
    }
}

void tw_upgrade_descriptions(tw_source *source, bool is_cpp) {
    int depth = 0;
    for (int at = 1; at < source->count; at++) {
        depth += tw_source_is(source, at, "{") - tw_source_is(source, at, "}");
        if (tw_source_is(source, at, "TW_SILENT")) {
            tw_source_replace(source, tw_span_of(at), "0");
        } else if (tw_source_is(source, at, "TW_CLEAR")) {
            tw_source_replace(source, tw_span_of(at), "TW_RGBA(255, 255, 255, 0)");
        } else if (tw_source_is(source, at, "TW_MAX_PROCESS_DATA")) {
            tw_source_replace(source, tw_span_of(at), "TW_LEAST_PROCESS_DATA");
        }
        for (int i = 0; i < TW_COUNT(kinds); i++) {
            if (tw_source_is(source, at, kinds[i].type)) {
                upgrade_use((Use){source, &kinds[i], is_cpp, depth == 0}, at, depth);
            }
        }
    }
}
