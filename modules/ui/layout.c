/* Widths come first, since a text's height depends on its width. Along each axis, what each widget wants is
 * summed from the leaves up, and the room that there is is then shared out from the root down. */
#include "layout.h"

#include "focus.h"

/* Whether its widgets follow each other along that axis, and don't share the room. */
static bool flows(const tw_ui_node *group, int axis) {
    const tw_ui_kind kind = group->is.kind;
    const bool is_row = kind == TW_UI_ROW || kind == TW_UI_CARD || kind == TW_UI_SCROLL_ACROSS;
    return kind != TW_UI_STACK && kind != TW_UI_GRID && is_row == (axis == TW_X);
}

static float gap_of(const tw_ui_tree *tree, const tw_ui_node *group) {
    return group->is.gap != TW_AUTO ? group->is.gap : tree->theme.gap;
}

static tw_place place_of(const tw_ui_node *node, int axis) {
    const tw_place place = node->is.place[axis];
    if (place >= TW_PLACE_START && place <= TW_PLACE_FILL) {
        return place;
    }
    const bool fills = node->parent->is.kind != TW_UI_STACK && node->is.size[axis] == TW_AUTO &&
                       node->is.kind != TW_UI_PICTURE && (axis == TW_X || tw_ui_is_group(node->is.kind));
    return fills ? TW_PLACE_FILL : TW_PLACE_CENTER;
}

static float limited(const tw_ui_node *node, int axis, float size) {
    return node->is.most[axis] != TW_AUTO ? tw_min(size, node->is.most[axis]) : size;
}

/* A widget of a row or a column along it, or a whole column or row of a grid. */
typedef struct Track {
    float least, wanted, grow;
} Track;

static void widen(Track *track, const tw_ui_node *node, int axis) {
    track->least = tw_max(track->least, node->least[axis]);
    track->wanted = tw_max(track->wanted, node->wanted[axis]);
    track->grow = tw_max(track->grow, node->is.grow);
}

static void extend(Track *sum, Track track, float gap) {
    *sum = (Track){sum->least + track.least + gap, sum->wanted + track.wanted + gap, sum->grow + track.grow};
}

static void find_columns(const tw_ui_node *grid, Track columns[TW_MAX_COLUMNS]) {
    int column = 0;
    for (const tw_ui_node *cell = grid->child; cell != NULL; cell = cell->sibling) {
        widen(&columns[column], cell, TW_X);
        column = (column + 1) % grid->is.index;
    }
}

/* The track that starts at `*next`, which moves past it. */
static Track take_track(const tw_ui_node *group, tw_ui_node **next, int axis) {
    Track track = {0};
    for (int i = group->is.kind == TW_UI_GRID ? group->is.index : 1; i > 0 && *next != NULL; i--) {
        widen(&track, *next, axis);
        *next = (*next)->sibling;
    }
    track.grow = group->is.kind == TW_UI_GRID ? 0 : track.grow;
    return track;
}

static Track sum_of(const tw_ui_tree *tree, const tw_ui_node *group, int axis) {
    const float gap = gap_of(tree, group);
    Track sum = {0};
    if (group->is.kind == TW_UI_GRID && axis == TW_X) {
        Track columns[TW_MAX_COLUMNS] = {0};
        find_columns(group, columns);
        for (int i = 0; i < group->is.index; i++) {
            extend(&sum, columns[i], i > 0 ? gap : 0);
        }
    } else if (group->is.kind == TW_UI_GRID || flows(group, axis)) {
        for (tw_ui_node *next = group->child; next != NULL;) {
            const float before = next != group->child ? gap : 0;
            extend(&sum, take_track(group, &next, axis), before);
        }
    } else {
        for (const tw_ui_node *child = group->child; child != NULL; child = child->sibling) {
            widen(&sum, child, axis);
        }
    }
    return sum;
}

/* `matters` is false where the answer would not be used, which spares a long menu from measuring each row. */
static void measure(const tw_ui_tree *tree, tw_ui_node *node, int axis, bool matters) {
    matters = matters && node->is.size[axis] == TW_AUTO;
    for (tw_ui_node *child = node->child; child != NULL; child = child->sibling) {
        measure(tree, child, axis,
                matters || node->is.kind == TW_UI_GRID || flows(node, axis) ||
                    place_of(child, axis) != TW_PLACE_FILL);
    }
    if (!matters) {
        node->least[axis] = node->wanted[axis] = tw_max(node->is.size[axis], 0);
    } else if (tw_ui_is_group(node->is.kind)) {
        const Track sum = sum_of(tree, node, axis);
        const bool scrolls = tw_ui_scrolls(node->is.kind) && tw_ui_scroll_axis(node) == axis;
        const float padding = 2 * tw_ui_padding(tree, node, axis);
        node->least[axis] = (scrolls ? tw_min(sum.least, 2 * tree->theme.text_size) : sum.least) + padding;
        node->wanted[axis] = sum.wanted + padding;
    } else {
        tw_ui_measure(tree, node, axis);
    }
    node->least[axis] = limited(node, axis, node->least[axis]);
    node->wanted[axis] = limited(node, axis, node->wanted[axis]);
}

/* Its place is from the start of its parent's inside, until `settle`. */
static void put(tw_ui_node *node, int axis, float from, float room, tw_place place) {
    const float offset = node->is.offset[axis];
    const bool is_turned = axis == TW_X && node->parent->mirrored;
    const float size =
        place == TW_PLACE_FILL ? limited(node, axis, room - 2 * offset) : tw_min(node->wanted[axis], room);
    const float at = place == TW_PLACE_START  ? offset
                     : place == TW_PLACE_END  ? room - size - offset
                     : place == TW_PLACE_FILL ? (room - size) / 2
                                              : (room - size) / 2 + (is_turned ? -offset : offset);
    node->at[axis] = tw_round(from + at);
    node->size[axis] = tw_max(tw_round(from + at + size) - node->at[axis], 0);
}

/* What is left over goes to those that grow, and a lack is borne by those that can shrink. */
static float share_of(Track track, Track sum, float room) {
    const float spare = room - sum.wanted;
    if (spare >= 0) {
        return track.wanted + (sum.grow > 0 ? spare * track.grow / sum.grow : 0);
    }
    const float give = sum.wanted - sum.least;
    return track.wanted - (give > 0 ? (track.wanted - track.least) * tw_min(-spare / give, 1) : 0);
}

static void share_columns(const tw_ui_tree *tree, tw_ui_node *grid, float room) {
    Track columns[TW_MAX_COLUMNS] = {0};
    Track sum = sum_of(tree, grid, TW_X);
    const bool all_grow = sum.grow == 0;
    sum.grow = all_grow ? (float)grid->is.index : sum.grow;
    find_columns(grid, columns);
    float from = 0;
    int column = 0;
    for (tw_ui_node *cell = grid->child; cell != NULL; cell = cell->sibling) {
        columns[column].grow = all_grow ? 1 : columns[column].grow;
        const float width = share_of(columns[column], sum, room);
        put(cell, TW_X, from, width, place_of(cell, TW_X));
        column = (column + 1) % grid->is.index;
        from = column > 0 ? from + width + gap_of(tree, grid) : 0;
    }
}

static void share_along(const tw_ui_tree *tree, tw_ui_node *group, int axis, float room) {
    Track sum = sum_of(tree, group, axis);
    if (tw_ui_scrolls(group->is.kind)) {
        group->most_scroll = tw_max(tw_round(sum.wanted - room), 0);
        room = tw_max(room, sum.wanted);
    }
    const bool all_grow = group->is.justify == TW_PLACE_FILL;
    sum.grow = all_grow ? 0 : sum.grow;
    for (tw_ui_node *next = group->child; all_grow && next != NULL; take_track(group, &next, axis)) {
        sum.grow++;
    }
    const float spare = sum.grow > 0 ? 0 : tw_max(room - sum.wanted, 0);
    float from = group->is.justify == TW_PLACE_CENTER ? spare / 2
                 : group->is.justify == TW_PLACE_END  ? spare
                                                      : 0;
    for (tw_ui_node *next = group->child; next != NULL;) {
        tw_ui_node *node = next;
        Track track = take_track(group, &next, axis);
        track.grow = all_grow ? 1 : track.grow;
        const float size = share_of(track, sum, room);
        for (; node != next; node = node->sibling) {
            put(node, axis, from, size, group->is.kind == TW_UI_GRID ? place_of(node, axis) : TW_PLACE_FILL);
        }
        from += size + gap_of(tree, group);
    }
}

static void arrange(const tw_ui_tree *tree, tw_ui_node *group, int axis) {
    const float padding = tw_min(tw_round(tw_ui_padding(tree, group, axis)), group->size[axis] / 2);
    const float room = group->size[axis] - 2 * padding;
    const bool is_grid = group->is.kind == TW_UI_GRID;
    if (is_grid && axis == TW_X) {
        share_columns(tree, group, room);
    } else if (is_grid || flows(group, axis)) {
        share_along(tree, group, axis, room);
    }
    for (tw_ui_node *child = group->child; child != NULL; child = child->sibling) {
        if (!is_grid && !flows(group, axis)) {
            put(child, axis, 0, room, place_of(child, axis));
        }
        const bool is_turned = axis == TW_X && group->mirrored;
        child->at[axis] = group->at[axis] + padding +
                          (is_turned ? room - child->at[axis] - child->size[axis] : child->at[axis]);
        child->mirrored = child->is.direction != TW_DIRECTION_AUTO ? child->is.direction == TW_RIGHT_TO_LEFT
                                                                   : group->mirrored;
        if (child->child != NULL) {
            arrange(tree, child, axis);
        }
    }
}

/* Which way a panel's widgets move as it scrolls on. */
static float scroll_sign(const tw_ui_node *scroller) {
    return tw_ui_scroll_axis(scroller) == TW_X && scroller->mirrored ? 1 : -1;
}

static bool is_outermost(const tw_ui_tree *tree, const tw_ui_node *focus, const tw_ui_node *scroller,
                         int step) {
    for (const tw_ui_node *node = focus + step;
         node > scroller && node < tree->end && tw_ui_is_inside(node, scroller); node += step) {
        if (tw_ui_is_control(node->is.kind) && !tw_ui_has(node, TW_UI_DISABLED)) {
            return false;
        }
    }
    return true;
}

/* Done here, and not when the focus moves, so that it holds in each machine's language. */
static void reveal(const tw_ui_tree *tree, const tw_ui_node *focus) {
    float at[2] = {focus->at[TW_X], focus->at[TW_Y]};
    for (tw_ui_node *scroller = focus->scroller; scroller != NULL; scroller = scroller->scroller) {
        const int axis = tw_ui_scroll_axis(scroller);
        const float lack = focus->size[axis] - scroller->size[axis];
        const float from =
            scroll_sign(scroller) < 0 ? at[axis] - scroller->at[axis] : scroller->at[axis] - at[axis] - lack;
        /* A heading before the first control could not be reached otherwise. */
        const bool is_first = is_outermost(tree, focus, scroller, -1);
        const bool is_last = is_outermost(tree, focus, scroller, 1);
        const float wanted = is_first == is_last ? scroller->scroll : is_first ? 0 : scroller->most_scroll;
        scroller->scroll = tw_clamp(tw_min(tw_max(wanted, from + lack), from), 0, scroller->most_scroll);
        at[axis] += scroll_sign(scroller) * scroller->scroll;
    }
}

static void restore_scrolling(const tw_ui_tree *tree, tw_ui_node *scroller) {
    for (int i = 0; i < TW_UI_SCROLLS; i++) {
        const tw_ui_scrolled *kept = &tree->state->scrolled[i];
        if (kept->id == scroller->is.id && kept->offset > 0) {
            scroller->scroll = tw_min(tw_round(kept->offset), scroller->most_scroll);
        }
    }
}

tw_rect tw_ui_overlap(tw_rect a, tw_rect b) {
    const tw_vec2 corner = {tw_max(a.x, b.x), tw_max(a.y, b.y)};
    return (tw_rect){corner.x, corner.y, tw_max(tw_min(a.x + a.width, b.x + b.width) - corner.x, 0),
                     tw_max(tw_min(a.y + a.height, b.y + b.height) - corner.y, 0)};
}

/* Moves each node with the panels that it is in. */
static void settle(const tw_ui_tree *tree, tw_ui_node *node) {
    const tw_ui_node *parent = node->parent;
    float shift[2] = {parent->area.x - parent->at[TW_X], parent->area.y - parent->at[TW_Y]};
    node->clip = parent->clip;
    if (node->scroller == parent) {
        shift[tw_ui_scroll_axis(parent)] += scroll_sign(parent) * parent->scroll;
        node->clip = tw_ui_overlap(parent->clip, parent->area);
    }
    node->area = (tw_rect){node->at[TW_X] + shift[TW_X], node->at[TW_Y] + shift[TW_Y], node->size[TW_X],
                           node->size[TW_Y]};
    const tw_ui_node *field =
        node->is.kind == TW_UI_KEYBOARD ? tw_ui_find(tree, tree->state->editing.field) : NULL;
    if (field != NULL && tw_rect_overlaps(field->area, node->area) &&
        tw_rect_center(field->area).y > tw_rect_center(parent->area).y) {
        node->area.y = parent->area.y;
    }
}

void tw_ui_lay_out(tw_ui_tree *tree, const char *language, tw_rect screen) {
    tw_ui_node *root = tree->nodes;
    tree->language = language;
    root->mirrored = tw_language_direction(language) == TW_RIGHT_TO_LEFT;
    root->area = (tw_rect){tw_ceil(screen.x), tw_ceil(screen.y)};
    root->area.width = tw_max(tw_floor(screen.x + screen.width) - root->area.x, 0);
    root->area.height = tw_max(tw_floor(screen.y + screen.height) - root->area.y, 0);
    root->clip = (tw_rect){-TW_UI_FAR, -TW_UI_FAR, 2 * TW_UI_FAR, 2 * TW_UI_FAR};
    for (int axis = TW_X; axis <= TW_Y; axis++) {
        root->at[axis] = axis == TW_X ? root->area.x : root->area.y;
        root->size[axis] = axis == TW_X ? root->area.width : root->area.height;
        measure(tree, root, axis, false);
        arrange(tree, root, axis);
    }
    for (tw_ui_node *node = root; node < tree->end; node++) {
        if (node->most_scroll > 0) {
            restore_scrolling(tree, node);
        }
    }
    const tw_ui_node *focus = tree->state->reveals_focus ? tw_ui_focus_of(tree) : NULL;
    if (focus != NULL) {
        reveal(tree, focus);
    }
    for (tw_ui_node *node = root + 1; node < tree->end; node++) {
        settle(tree, node);
    }
}
