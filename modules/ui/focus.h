/* Which widget the keys and pads work, and which lies next to it. */
#ifndef TW_UI_FOCUS_H
#define TW_UI_FOCUS_H

#include "tree.h"

bool tw_ui_can_focus(const tw_ui_tree *tree, const tw_ui_node *node);
/* The one that has it, or the best heir if that is gone. NULL if none can have it. */
tw_ui_node *tw_ui_focus_of(const tw_ui_tree *tree);
/* The first on the top layer that starts in focus, or NULL; and a hash of that layer's heading, or zero. */
tw_ui_node *tw_ui_preferred_focus(const tw_ui_tree *tree);
tw_id tw_ui_title_of(const tw_ui_tree *tree);
/* The next in the order listed, or the one before for a `step` of -1. */
tw_ui_node *tw_ui_next_in_order(const tw_ui_tree *tree, tw_ui_node *from, int step);
/* The nearest on the screen, `step` along `axis`; with `wraps`, the farthest the other way. NULL for none. */
tw_ui_node *tw_ui_neighbour(const tw_ui_tree *tree, const tw_ui_node *from, int axis, int step, bool wraps);
/* Whether what is being dragged may be dropped on it. */
bool tw_ui_takes_drop(const tw_ui_tree *tree, const tw_ui_node *node);

#endif
