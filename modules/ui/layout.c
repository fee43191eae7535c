/* Widths come first, since a text's height depends on its width. Along each axis, what each widget wants is
 * summed from the leaves up, and the room that there is is then shared out from the root down. */
#include "layout.h"

#include <float.h>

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
    float most; /* Of one widget. */
    float gaps; /* Of a sum, whose other sizes include them. */
} Track;

static void widen(Track *track, const tw_ui_node *node, int axis) {
    track->least = tw_max(track->least, node->least[axis]);
    track->wanted = tw_max(track->wanted, node->wanted[axis]);
    track->grow = tw_max(track->grow, node->is.grow);
}

static void extend(Track *sum, Track track, float gap) {
    *sum = (Track){sum->least + track.least + gap, sum->wanted + track.wanted + gap, sum->grow + track.grow,
                   .gaps = sum->gaps + gap};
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
    Track track = {.most = group->is.kind == TW_UI_GRID ? FLT_MAX : limited(*next, axis, FLT_MAX)};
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
        place == TW_PLACE_FILL
            ? limited(node, axis, room - 2 * offset)
            : tw_min(node->wanted[axis], room - (place != TW_PLACE_CENTER ? tw_max(offset, 0) : 0));
    const float at = place == TW_PLACE_START  ? offset
                     : place == TW_PLACE_END  ? room - size - offset
                     : place == TW_PLACE_FILL ? (room - size) / 2
                                              : (room - size) / 2 + (is_turned ? -offset : offset);
    node->at[axis] = tw_round(from + at);
    node->size[axis] = tw_max(tw_round(from + at + size) - node->at[axis], 0);
}

/* What is left over goes to those that grow, and a lack is borne by those that can shrink. Where that is not
 * enough, all are narrowed. */
static float share_of(Track track, Track sum, float room, int axis) {
    const float spare = room - sum.wanted;
    if (spare >= 0) {
        return track.wanted + (sum.grow > 0 ? spare * track.grow / sum.grow : 0);
    }
    if (room < sum.least) {
        return track.least *
               (axis == TW_X ? tw_max(room - sum.gaps, 0) / tw_max(sum.least - sum.gaps, 1) : 1);
    }
    return track.wanted - (track.wanted - track.least) * -spare / (sum.wanted - sum.least);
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
        const float width = share_of(columns[column], sum, room, TW_X);
        put(cell, TW_X, from, width, place_of(cell, TW_X));
        column = (column + 1) % grid->is.index;
        from = column > 0 ? from + width + gap_of(tree, grid) : 0;
    }
}

/* Makes them all grow, and equal if there is room for that. */
static void spread(const tw_ui_tree *tree, tw_ui_node *group, int axis, float room) {
    Track widest = {0};
    float count = 0;
    for (tw_ui_node *child = group->child; child != NULL; child = child->sibling) {
        widen(&widest, child, axis);
        count++;
    }
    const bool fits = count * widest.wanted + (count - 1) * gap_of(tree, group) <= room;
    for (tw_ui_node *child = group->child; child != NULL; child = child->sibling) {
        child->is.grow = 1;
        child->wanted[axis] = fits ? limited(child, axis, widest.wanted) : child->wanted[axis];
    }
}

/* One that would grow past its limit stays at it, and leaves the rest to the others. Returns whether any did.
 */
static bool stop_at_limits(tw_ui_node *group, int axis, Track sum, float room) {
    bool has_stopped = false;
    for (tw_ui_node *next = group->child; next != NULL;) {
        tw_ui_node *node = next;
        const Track track = take_track(group, &next, axis);
        if (share_of(track, sum, room, axis) > track.most && track.grow > 0) {
            node->wanted[axis] = track.most;
            node->is.grow = 0;
            has_stopped = true;
        }
    }
    return has_stopped;
}

static void share_along(const tw_ui_tree *tree, tw_ui_node *group, int axis, float room) {
    if (group->is.justify == TW_PLACE_FILL) {
        spread(tree, group, axis, room);
    }
    Track sum = sum_of(tree, group, axis);
    if (tw_ui_may_scroll(group->is.kind)) {
        const float needed = tw_ui_scrolls(group->is.kind) ? sum.wanted : sum.least;
        group->most_scroll = tw_max(tw_round(needed - room), 0);
        room = tw_max(room, needed);
    }
    for (int round = 0; round < 4 && sum.grow > 0 && stop_at_limits(group, axis, sum, room); round++) {
        sum = sum_of(tree, group, axis);
    }
    const float spare = sum.grow > 0 ? 0 : tw_max(room - sum.wanted, 0);
    float from = group->is.justify == TW_PLACE_CENTER ? spare / 2
                 : group->is.justify == TW_PLACE_END  ? spare
                                                      : 0;
    for (tw_ui_node *next = group->child; next != NULL;) {
        tw_ui_node *node = next;
        const float size = share_of(take_track(group, &next, axis), sum, room, axis);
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

void tw_ui_lay_out(tw_ui_tree *tree, const char *language, tw_rect screen) {
    tw_ui_node *root = tree->nodes;
    screen = tree->state->area.width > 0 ? tree->state->area : screen;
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
    tw_ui_settle(tree);
}
