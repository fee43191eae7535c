#include "tree.h"

#include <string.h>

#include <tickwell/internal/workspace.h>

static const float largest = 1e6f;

typedef struct Reader {
    const char *at, *end;
} Reader;

static const char *read_text(Reader *reader) {
    const char *text = reader->at;
    /* Kept bytes are followed by a zero. */
    reader->at += strlen(text);
    reader->at += reader->at < reader->end;
    return text;
}

static float sound_size(float size) {
    return size == TW_AUTO ? size : size > 0 ? tw_min(size, largest) : 0;
}

static float sound_number(float number) {
    return number >= -largest && number <= largest ? number : 0;
}

/* The bytes may come from a damaged slot, and a game may have computed any number. */
static void make_sound(tw_ui_record *record) {
    for (int axis = TW_X; axis <= TW_Y; axis++) {
        record->size[axis] = sound_size(record->size[axis]);
        record->most[axis] = sound_size(record->most[axis]);
        record->offset[axis] = sound_number(record->offset[axis]);
    }
    record->padding = sound_size(record->padding);
    record->gap = sound_size(record->gap);
    record->text_size = sound_size(record->text_size);
    record->grow = tw_max(sound_number(record->grow), 0);
    record->value = tw_clamp(sound_number(record->value), 0, 1);
    record->keyboard = record->keyboard <= TW_KEYBOARD_CODE ? record->keyboard : 0;
    record->index = record->kind == TW_UI_GRID ? tw_clamp_int(record->index, 1, TW_MAX_COLUMNS)
                                               : tw_clamp_int(record->index, 0, record->choices - 1);
}

static bool read_node(Reader *reader, tw_ui_node *node) {
    *node = (tw_ui_node){0};
    if (reader->at < reader->end && *reader->at == TW_UI_END) {
        reader->at++;
        return true;
    }
    if ((size_t)(reader->end - reader->at) < sizeof node->is) {
        return false;
    }
    memcpy(&node->is, reader->at, sizeof node->is);
    reader->at += sizeof node->is;
    tw_ui_texts *texts = &node->texts;
    const char **const order[] = {&texts->label,   &texts->value, &texts->detail, &texts->tooltip,
                                  &texts->picture, &texts->font,  &texts->skin,   &texts->slice};
    for (int i = 0; i < TW_COUNT(order); i++) {
        *order[i] = read_text(reader);
    }
    if (node->is.kind >= TW_UI_KINDS || node->is.choices < 0 || node->is.choices > reader->end - reader->at) {
        return false;
    }
    texts->choices = reader->at;
    for (int i = 0; i < node->is.choices; i++) {
        read_text(reader);
    }
    make_sound(&node->is);
    return true;
}

/* A group that is being read, and the last that it got. */
typedef struct Open {
    tw_ui_node *group, *last;
} Open;

static void adopt(Open *open, tw_ui_node *node) {
    *(open->last != NULL ? &open->last->sibling : &open->group->child) = node;
    open->last = node;
    node->parent = open->group;
    node->layer = open->group->layer;
    node->scroller = tw_ui_may_scroll(open->group->is.kind) ? open->group : open->group->scroller;
    node->is.flags |= open->group->is.flags & TW_UI_DISABLED;
}

static void read_nodes(tw_ui_tree *tree, Reader reader, const tw_ui_node *limit) {
    Open open[TW_UI_DEPTH] = {{tree->nodes}};
    int depth = 0;
    while (tree->end < limit && read_node(&reader, tree->end)) {
        tw_ui_node *node = tree->end;
        const bool is_layer = tw_ui_is_layer(node->is.kind);
        if (node->is.kind == TW_UI_END) {
            depth -= depth > 0;
            continue;
        }
        if ((tw_ui_is_group(node->is.kind) && depth + 1 == TW_UI_DEPTH) ||
            (is_layer && tree->layer + 1 == TW_UI_LAYERS)) {
            return;
        }
        adopt(&open[is_layer ? 0 : depth], node);
        node->layer = is_layer ? ++tree->layer : node->layer;
        if (tw_ui_is_group(node->is.kind)) {
            open[++depth] = (Open){node};
        }
        tree->end++;
    }
}

static float size_or(float size, float otherwise) {
    return size != TW_AUTO ? sound_size(size) : otherwise;
}

tw_ui_tree tw_ui_blank(const tw_sim *sim, const tw_theme_desc *theme) {
    tw_ui_tree tree = {sim, .theme = theme != NULL ? *theme : TW_THEME()};
    tw_theme_desc *own = &tree.theme;
    TW_EXPECT_MADE_BY(own, TW_THEME);
    own->text_size =
        own->text_size != TW_AUTO
            ? sound_size(own->text_size)
            : tw_crisp_size(sim, own->font, TW_FONT_SIZE * tw_max(tw_floor(tw_canvas_size(sim).y / 270), 1));
    own->radius = size_or(own->radius, tw_round(own->text_size * 0.3f));
    own->padding = size_or(own->padding, tw_round(own->text_size * 0.8f));
    own->gap = size_or(own->gap, tw_round(own->text_size * 0.4f));
    tw_color ground = own->panel;
    ground.a = 255;
    own->button = tw_is_auto_color(own->button) ? tw_color_lerp(ground, own->border, 0.55f) : own->button;
    own->well = tw_is_auto_color(own->well) ? tw_color_lerp(ground, TW_BLACK, 0.35f) : own->well;
    tree.hairline = tw_max(tw_round(own->text_size / 14), 1);
    return tree;
}

bool tw_ui_read(tw_ui_tree *tree, const tw_sim *sim, const tw_ui_workings *state,
                const tw_theme_desc *theme) {
    *tree = tw_ui_blank(sim, theme);
    tree->state = state;
    const tw_bytes bytes = tw_kept_bytes(sim, state->tree);
    const uint32_t version = TW_UI_VERSION;
    if (bytes.size < sizeof version + sizeof(tw_ui_record) ||
        memcmp(bytes.bytes, &version, sizeof version) != 0) {
        return false;
    }
    const size_t records = bytes.size / sizeof(tw_ui_record);
    const size_t most = 1 + (records < TW_MAX_WIDGETS ? records : TW_MAX_WIDGETS);
    tree->nodes = tw_workspace(sim, most * sizeof(tw_ui_node));
    if (tree->nodes == NULL) {
        return false;
    }
    tree->nodes[0] = (tw_ui_node){{TW_UI_STACK, .most = {TW_AUTO, TW_AUTO}}};
    tree->nodes[0].texts = (tw_ui_texts){"", "", "", "", "", "", "", "", ""};
    tree->end = tree->nodes + 1;
    const char *start = (const char *)bytes.bytes;
    read_nodes(tree, (Reader){start + sizeof version, start + bytes.size}, tree->nodes + most);
    return tree->nodes[0].child != NULL;
}

tw_ui_node *tw_ui_find(const tw_ui_tree *tree, tw_id id) {
    for (tw_ui_node *node = tree->nodes; id != 0 && node < tree->end; node++) {
        if (node->is.id == id) {
            return node;
        }
    }
    return NULL;
}

const char *tw_ui_choice(const tw_ui_node *node, int index) {
    const char *choice = node->texts.choices;
    for (; index > 0; index--) {
        choice += strlen(choice) + 1;
    }
    return node->is.choices > 0 ? choice : "";
}

bool tw_ui_is_solid(const tw_ui_node *node) {
    const tw_ui_kind kind = node->is.kind;
    const bool has_own =
        kind == TW_UI_PANEL || kind == TW_UI_CARD || kind == TW_UI_BUTTON || tw_ui_is_layer(kind);
    return node->texts.skin[0] != '\0' ||
           (tw_is_auto_color(node->is.background) ? has_own && !tw_ui_has(node, TW_UI_FLAT)
                                                  : node->is.background.a > 0);
}

const tw_ui_node *tw_ui_top(const tw_ui_tree *tree) {
    const tw_ui_node *top = tree->nodes;
    for (const tw_ui_node *node = top->child; node != NULL; node = node->sibling) {
        top = tw_ui_is_layer(node->is.kind) ? node : top;
    }
    return top;
}
