#include "listing.h"

#include <string.h>

#include <tickwell/internal/integers.h>
#include <tickwell/internal/warnings.h>

static void append(tw_ui ui, const void *bytes, size_t size) {
    tw_kept *tree = &ui.state->internal.tree;
    /* It is empty if memory ran short, or if the game has zeroed it since tw_ui_begin. */
    if (!tw_kept_is_empty(*tree)) {
        *tree = tw_keep_more(ui.sim, *tree, bytes, size);
    }
}

void tw_ui_start_listing(tw_ui ui) {
    tw_ui_workings *state = &ui.state->internal;
    const uint32_t version = TW_UI_VERSION;
    state->tree = tw_keep_more(ui.sim, (tw_kept){0}, &version, sizeof version);
    state->listed_at = tw_tick(ui.sim);
    state->last = state->next = 0;
    state->count = state->depth = state->too_deep = state->layers = 0;
    memset(state->scopes, 0, sizeof state->scopes);
}

void tw_ui_number_next(tw_ui ui, tw_id id) {
    ui.state->internal.next = id;
}

/* What takes no input has no id, so that a message which comes and goes does not move the focus. */
static tw_id choose_id(tw_ui_workings *state, tw_ui_kind kind, const tw_widget_desc *desc) {
    if (state->next != 0 || desc->name != NULL) {
        return state->next != 0 ? state->next : tw_ui_id_named(desc->name);
    }
    if (!tw_ui_is_group(kind) && !tw_ui_is_control(kind) && desc->tooltip == NULL &&
        (desc->drags_as | desc->accepts) == 0) {
        return 0;
    }
    tw_ui_scope *scope = &state->scopes[state->depth];
    const uint32_t place = tw_ui_is_layer(kind) ? (uint32_t)~state->layers : scope->count++;
    return (tw_id)tw_mix_bits((uint64_t)scope->seed << 32 | (place * TW_UI_KINDS + kind)) | TW_UI_FIRST_ID;
}

/* Targets disagree on the bits of what is not a number, and these are hashed. */
static float plain(float number) {
    return number <= 0 || number > 0 ? number : 0;
}

tw_ui_widget tw_ui_describe(tw_ui ui, tw_ui_kind kind, const char *label, const tw_widget_desc *desc) {
    static const tw_widget_desc usual = TW_WIDGET_INIT();
    tw_ui_workings *state = &ui.state->internal;
    tw_ui_make_sound(state);
    desc = desc != NULL ? desc : &usual;
    TW_EXPECT_MADE_BY(desc, TW_WIDGET);
    const int flags = desc->markup * TW_UI_MARKUP | desc->flat * TW_UI_FLAT |
                      desc->disabled * TW_UI_DISABLED | desc->starts_in_focus * TW_UI_STARTS_IN_FOCUS |
                      desc->starts_at_end * TW_UI_STARTS_AT_END | (state->next != 0) * TW_UI_ONE_LINE;
    const tw_ui_widget widget = {{(uint8_t)kind,
                                  (uint8_t)flags,
                                  {(uint8_t)desc->across, (uint8_t)desc->down},
                                  (uint8_t)desc->justify,
                                  (uint8_t)desc->direction,
                                  (uint8_t)desc->keyboard,
                                  .id = choose_id(state, kind, desc),
                                  .drags_as = desc->drags_as,
                                  .accepts = desc->accepts,
                                  .payload = desc->payload,
                                  .frame = desc->frame,
                                  .skin_frame = desc->skin.frame,
                                  .skin_border = desc->skin.border,
                                  .color = desc->color,
                                  .background = desc->background,
                                  .size = {plain(desc->width), plain(desc->height)},
                                  .most = {plain(desc->max_width), plain(desc->max_height)},
                                  .offset = {plain(desc->offset.x), plain(desc->offset.y)},
                                  .grow = plain(desc->grow),
                                  .padding = plain(desc->padding),
                                  .gap = plain(desc->gap),
                                  .text_size = plain(desc->text_size),
                                  .value = desc->hidden},
                                 {label, NULL, desc->detail, desc->tooltip, desc->picture, desc->font,
                                  desc->skin.path, desc->skin.slice}};
    state->last = widget.is.id;
    state->next = 0;
    return widget;
}

/* Gathers small pieces, since each addition to kept bytes finishes a hash. */
typedef struct Writer {
    tw_ui ui;
    size_t size;
    char bytes[512];
} Writer;

static void write_bytes(Writer *writer, const void *bytes, size_t size) {
    if (size > sizeof writer->bytes - writer->size) {
        append(writer->ui, writer->bytes, writer->size);
        append(writer->ui, bytes, size);
        writer->size = 0;
    } else {
        memcpy(writer->bytes + writer->size, bytes, size);
        writer->size += size;
    }
}

static bool has_room(tw_ui_workings *state, tw_ui_kind kind) {
    if (state->count >= TW_MAX_WIDGETS) {
        TW_WARN_ONCE(
            "an interface has %d widgets, so the rest are left out; is tw_ui_begin called every tick?",
            TW_MAX_WIDGETS);
    } else if (tw_ui_is_group(kind) && state->depth + 1 == TW_UI_DEPTH) {
        TW_WARN_ONCE(
            "an interface's groups nest more than %d deep, so some are left out; is a tw_ui_end missing?",
            TW_UI_DEPTH - 1);
    } else if (tw_ui_is_layer(kind) && state->layers + 1 >= TW_UI_LAYERS) {
        TW_WARN_ONCE("an interface has more than %d dialogs at once, so some are left out", TW_UI_LAYERS - 1);
    } else {
        return state->too_deep == 0;
    }
    return false;
}

void tw_ui_add(tw_ui ui, const tw_ui_widget *widget) {
    tw_ui_workings *state = &ui.state->internal;
    const tw_ui_texts *texts = &widget->texts;
    tw_ui_record record = widget->is;
    if (!has_room(state, record.kind)) {
        state->too_deep += tw_ui_is_group(record.kind);
        return;
    }
    record.value = plain(record.value);
    record.choices = texts->choices != NULL ? tw_ui_count_choices(texts->choices) : 0;
    Writer writer;
    writer.ui = ui;
    writer.size = 0;
    write_bytes(&writer, &record, sizeof record);
    const char *const order[] = {texts->label,   texts->value, texts->detail, texts->tooltip,
                                 texts->picture, texts->font,  texts->skin,   texts->slice};
    for (int i = 0; i < TW_COUNT(order); i++) {
        write_bytes(&writer, order[i] != NULL ? order[i] : "", order[i] != NULL ? strlen(order[i]) + 1 : 1);
    }
    for (const char *rest = texts->choices; rest != NULL; rest = tw_ui_split(rest, 1).start) {
        const tw_ui_span choice = tw_ui_split(rest, 0);
        write_bytes(&writer, choice.start, choice.length);
        write_bytes(&writer, "", 1);
    }
    append(ui, writer.bytes, writer.size);
    state->count++;
    if (tw_ui_is_group(record.kind)) {
        const int32_t layer =
            tw_ui_is_layer(record.kind) ? ++state->layers : state->scopes[state->depth].layer;
        state->scopes[++state->depth] = (tw_ui_scope){record.id, record.id, 0, layer};
    }
}

void tw_ui_end(tw_ui ui) {
    tw_ui_workings *state = &ui.state->internal;
    tw_ui_make_sound(state);
    if (state->too_deep > 0) {
        state->too_deep--;
    } else if (state->depth > 0) {
        append(ui, &(uint8_t){TW_UI_END}, 1);
        state->last = state->scopes[state->depth--].id;
    } else if (!tw_kept_is_empty(state->tree)) {
        TW_MISUSE(__func__, "no group is open");
    }
}

tw_ui_span tw_ui_split(const char *choices, int index) {
    for (; index > 0 && choices != NULL; index--) {
        choices = strchr(choices, '|');
        choices = choices != NULL ? choices + 1 : NULL;
    }
    if (choices == NULL) {
        return (tw_ui_span){0};
    }
    tw_ui_span choice = {choices + strspn(choices, " ")};
    choice.length = strcspn(choice.start, "|");
    while (choice.length > 0 && choice.start[choice.length - 1] == ' ') {
        choice.length--;
    }
    return choice;
}

int32_t tw_ui_count_choices(const char *choices) {
    int32_t count = 1;
    for (const char *at = choices; at != NULL && *at != '\0'; at++) {
        count += *at == '|';
    }
    return count;
}
