/* Turns `camera.zoom = 2` into `tw_set_zoom(&camera, 2)`, and so for each setting that lives in state. It
 * leaves a field whose owner it is not sure of, since the compiler refuses any use that should have changed.
 */
#include "steps.h"
#include "values.h"

typedef struct Setting {
    const char *type, *field, *setter;
    const char *usual;  /* What its zero stood for. */
    const char *in_rig; /* The owner's name as a field of tw_rig. */
} Setting;

enum { CAMERA, RIG };

static const Setting settings[TW_SETTING_KINDS] = {
    [CAMERA] = {"tw_camera", "zoom", "tw_set_zoom", "1", "camera"},
    [RIG] = {"tw_rig", "shake_reach", "tw_set_shake_reach", "tw_canvas_size(sim).y / 40", ""},
    {"tw_shake", "fade", "tw_set_shake_fade", "2", "shake"},
    {"tw_animation", "speed", "tw_set_animation_speed", "1", ""},
};

void tw_find_setting_owners(const tw_source *source, tw_setting_owners *owners) {
    for (int at = 1; at < source->count; at++) {
        const int type = tw_source_declared_type(source, at);
        const tw_c_token name = tw_source_token(source, at);
        for (int kind = 0; type != 0 && kind < TW_SETTING_KINDS; kind++) {
            if (tw_source_is(source, type, settings[kind].type)) {
                tw_buffer_print(&owners->names[kind], "%.*s ", (int)name.length, name.text);
            } else if (!tw_source_is(source, at + 1, "= )")) {
                tw_buffer_print(&owners->others[kind], "%.*s ", (int)name.length, name.text);
            }
        }
    }
}

/* The name whose field this is, as `rigs` in `rigs[i].shake`. */
static int owner_of(const tw_source *source, int field) {
    int at = tw_source_accessor_before(source, field) - 1;
    while (tw_source_is(source, at, "]")) {
        at = tw_source_partner(source, at) - 1;
    }
    return at;
}

static int start_of_path(const tw_source *source, int name) {
    while (tw_source_accessor_before(source, name) != 0) {
        name = owner_of(source, name);
        if (tw_source_is(source, name, ")")) {
            name = tw_source_partner(source, name);
            name -= tw_source_is_name(source, name - 1) && !tw_source_is(source, name - 1, "return else");
        }
    }
    return name;
}

typedef enum Answer { NO, YES, PERHAPS } Answer;

static Answer is_owner(const tw_source *source, int name, const tw_setting_owners *owners, int kind) {
    if (!tw_source_is(source, name, tw_buffer_text(&owners->names[kind]))) {
        return NO;
    }
    const int type = tw_source_accessor_before(source, name) == 0 ? tw_source_type_of(source, name) : 0;
    if (type != 0) {
        return tw_source_is(source, type, settings[kind].type) ? YES : NO;
    }
    return tw_source_is(source, name, tw_buffer_text(&owners->others[kind])) ? PERHAPS : YES;
}

static Answer is_setting(const tw_source *source, int field, const tw_setting_owners *owners, int kind) {
    if (!tw_source_is(source, field, settings[kind].field) || tw_source_accessor_before(source, field) == 0) {
        return NO;
    }
    const int owner = owner_of(source, field);
    const Answer in_rig = tw_source_is(source, owner, settings[kind].in_rig)
                              ? is_owner(source, owner_of(source, owner), owners, RIG)
                              : NO;
    return in_rig != NO ? in_rig : is_owner(source, owner, owners, kind);
}

static void note_zero(tw_source *source, int at, const Setting *setting) {
    tw_source_note_zero(source, at, setting->field, setting->usual);
}

static void close_call(tw_source *source, int value, const Setting *setting) {
    const tw_token_span span = {value, tw_source_end_of_expression(source, value)};
    if (tw_source_is_zero(source, span)) {
        tw_source_replace(source, span, "%s", setting->usual);
    } else if (tw_source_may_be_zero(source, span)) {
        note_zero(source, value, setting);
    }
    tw_source_prefix(source, span.end, ")");
}

static void upgrade_access(tw_source *source, int field, int kind) {
    const Setting *setting = &settings[kind];
    const int accessor = tw_source_accessor_before(source, field);
    const int start = start_of_path(source, field);
    const char *address = accessor == field - 1 ? "&" : "";
    const bool is_set = tw_source_is(source, field + 1, "=") && !tw_source_is(source, field + 2, "=");
    const bool is_changed =
        tw_source_is(source, start - 1, "&") ||
        (tw_source_is(source, field + 1, "+ - * /") && tw_source_is(source, field + 2, "= + -"));
    const bool is_designator = !tw_source_is_name(source, start) && !tw_source_is(source, start, "(");
    if (is_set && !is_designator && tw_source_is(source, start - 1, "; { } ) : else")) {
        tw_source_prefix(source, start, "%s(%s", setting->setter, address);
        tw_source_replace(source, (tw_token_span){accessor, field + 2}, ",");
        close_call(source, field + 2, setting);
    } else if (kind == CAMERA && !is_set && !is_changed) {
        tw_source_prefix(source, start, "tw_zoom_of(%s", address);
        tw_source_replace(source, (tw_token_span){accessor, field + 1}, ")");
        if (tw_source_is_tested_for_zero(source, (tw_token_span){start, field + 1})) {
            note_zero(source, field, setting);
        }
    } else {
        tw_source_note(source, field, "`%s` is no field any more; give its value to %s", setting->field,
                       setting->setter);
    }
}

/* Where the fields start in `(type){` or in `type name = {`. */
static int fields_after(const tw_source *source, int type) {
    return tw_source_is(source, type + 1, ")")   ? type + 2
           : tw_source_is(source, type + 2, "=") ? type + 3
                                                 : 0;
}

static int end_of_fields(const tw_source *source, int open) {
    return tw_source_is(source, open, "{") ? tw_source_partner(source, open) : 0;
}

static void upgrade_camera_fields(tw_source *source, int open) {
    const int close = end_of_fields(source, open);
    bool follows_position = false;
    for (int at = open + 1; at < close; at = tw_source_end_of_expression(source, at) + 1) {
        const bool is_named = tw_source_is(source, at, ".") && tw_source_is_name(source, at + 1);
        if (is_named ? tw_source_is(source, at + 1, "zoom")
                     : follows_position && !tw_source_is(source, at, "TW_ZOOM")) {
            tw_source_prefix(source, at, "TW_ZOOM(");
            if (is_named) {
                tw_source_replace(source, (tw_token_span){at, at + 3}, "%s", "");
            }
            close_call(source, is_named ? at + 3 : at, &settings[CAMERA]);
        }
        /* After a name that may be just the position's x, a zoom is left as it is, and works as it did. */
        follows_position = at == open + 1 && (tw_source_is(source, at, "{ tw_v2") ||
                                              tw_source_is(source, tw_source_type_of(source, at), "tw_vec2"));
    }
}

static void upgrade_rig_fields(tw_source *source, int open) {
    const int close = end_of_fields(source, open);
    for (int at = open + 1; at < close; at = tw_source_end_of_expression(source, at) + 1) {
        if (tw_source_is(source, at + 1, "camera")) {
            upgrade_camera_fields(source, at + 3);
        }
    }
}

void tw_upgrade_settings(tw_source *source, const tw_setting_owners *owners) {
    for (int at = 1; at < source->count; at++) {
        if (tw_source_is(source, at, "tw_camera")) {
            upgrade_camera_fields(source, fields_after(source, at));
        } else if (tw_source_is(source, at, "tw_rig")) {
            upgrade_rig_fields(source, fields_after(source, at));
        }
        for (int kind = 0; kind < TW_SETTING_KINDS; kind++) {
            const Answer answer = is_setting(source, at, owners, kind);
            if (answer == YES) {
                upgrade_access(source, at, kind);
            } else if (answer == PERHAPS) {
                tw_source_note(source, at, "if this is the `%s` of a %s, give its value to %s",
                               settings[kind].field, settings[kind].type, settings[kind].setter);
            }
        }
    }
}
