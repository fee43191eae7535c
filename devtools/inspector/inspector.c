#include "inspector/model.h"

#include <stdarg.h>

#include <tickwell/memory.h>

/* Of each frame. */
static const uint64_t filtering_time = 3000000;
static const uint64_t plotting_time = 5000000;
/* How long a search's results may be out of date while the game plays. */
static const uint64_t refilter_gap = 500000000;

/* NULL if memory is short. */
static tw_inspector *open_panel(tw_timeline *timeline) {
    if (timeline->inspector == NULL) {
        timeline->inspector = tw_alloc(sizeof *timeline->inspector);
    }
    tw_inspector *inspector = timeline->inspector;
    if (inspector == NULL) {
        tw_timeline_toast(timeline->app, "There is not enough memory for the inspector.");
        return NULL;
    }
    inspector->timeline = timeline;
    inspector->is_open = inspector->has_keys = true;
    inspector->revision++;
    tw_inspector_relist(inspector);
    return inspector;
}

void tw_inspector_toggle(tw_timeline *timeline) {
    tw_inspector *inspector = timeline->inspector;
    if (!tw_inspector_is_open(inspector)) {
        open_panel(timeline);
        return;
    }
    tw_inspector_let_go(inspector);
    tw_question_cancel(inspector);
    tw_changes_forget(&inspector->changes);
    inspector->is_open = false;
    inspector->layout = (tw_inspector_layout){0};
}

void tw_inspector_toggle_keys(tw_timeline *timeline) {
    if (tw_inspector_is_open(timeline->inspector) && !timeline->inspector->has_keys) {
        timeline->inspector->has_keys = true;
    } else {
        tw_inspector_toggle(timeline);
    }
}

void tw_inspector_begin_search(tw_timeline *timeline) {
    if (open_panel(timeline) != NULL) {
        tw_inspector_act(timeline->inspector, TW_ACT_SEARCH);
    }
}

void tw_inspector_destroy(tw_inspector *inspector) {
    if (inspector == NULL) {
        return;
    }
    tw_question_cancel(inspector);
    if (inspector->plots != NULL) {
        tw_plots_destroy(inspector->plots);
    }
    tw_changes_forget(&inspector->changes);
    tw_finder_free(&inspector->finder);
    tw_tree_free(&inspector->tree);
    tw_buffer_free(&inspector->editor.path);
    tw_buffer_free(&inspector->card.title);
    tw_buffer_free(&inspector->card.lines);
    tw_buffer_free(&inspector->scratch);
    tw_free(inspector, sizeof *inspector);
}

bool tw_inspector_is_open(const tw_inspector *inspector) {
    return inspector != NULL && inspector->is_open;
}

bool tw_inspector_has_pins(const tw_inspector *inspector) {
    return inspector != NULL && inspector->watches[0].path[0] != '\0';
}

void tw_inspector_let_go(tw_inspector *inspector) {
    if (inspector != NULL) {
        inspector->has_keys = false;
        inspector->typing = TW_TYPING_NOTHING;
        inspector->grip = TW_GRIP_NOTHING;
        inspector->repeating = TW_CONTROL_NONE;
    }
}

/* A state that a crash has left half made is not read. */
static bool is_readable(const tw_inspector *inspector) {
    return inspector != NULL && !inspector->timeline->rewinder.run->torn;
}

void tw_inspector_relist(tw_inspector *inspector) {
    if (!is_readable(inspector)) {
        return;
    }
    if (tw_inspector_is_filtered(inspector)) {
        tw_tree_list_results(&inspector->tree, tw_inspected(inspector), &inspector->finder.results);
    } else {
        tw_tree_list(&inspector->tree, tw_inspected(inspector));
    }
    inspector->listed = inspector->revision;
}

/* The first result is selected as soon as there is one. */
void tw_inspector_refilter(tw_inspector *inspector) {
    tw_finder_start(&inspector->finder, tw_inspected(inspector), inspector->search_box.text);
    tw_finder_step(&inspector->finder, tw_inspected(inspector), tw_os_now() + filtering_time);
    inspector->filtered = inspector->revision;
    inspector->follows_cursor = true;
    if (tw_inspector_is_filtered(inspector)) {
        tw_tree_select_path(&inspector->tree, "");
    }
    tw_inspector_relist(inspector);
}

void tw_inspector_select_row(tw_inspector *inspector, int index) {
    tw_tree_select_row(&inspector->tree, index);
    inspector->follows_cursor = true;
}

void tw_inspector_reveal(tw_inspector *inspector, const char *path) {
    tw_tree_select_path(&inspector->tree, path);
    inspector->is_open = inspector->has_keys = true;
    tw_inspector_act(inspector, TW_ACT_CLEAR_SEARCH);
}

bool tw_inspector_selected_node(const tw_inspector *inspector, tw_node *node) {
    const char *path = tw_selection(inspector);
    return path[0] != '\0' && inspector->tree.selected == tw_row_id(path) &&
           tw_node_find(tw_inspected(inspector), path, node, NULL);
}

void tw_inspector_say(tw_inspector *inspector, tw_color color, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(inspector->message, sizeof inspector->message, format, arguments);
    va_end(arguments);
    inspector->message_color = color;
}

const char *tw_inspector_print(tw_inspector *inspector, const tw_sim *sim, const tw_node *node) {
    tw_buffer_clear(&inspector->scratch);
    tw_node_print(sim, node, &inspector->scratch);
    return tw_buffer_text(&inspector->scratch);
}

bool tw_inspector_take_event(tw_inspector *inspector, const tw_device_event *event) {
    if (!is_readable(inspector) || !inspector->timeline->overlay.shown) {
        return false;
    }
    switch (event->kind) {
    case TW_DEVICE_BUTTON:
        return event->control < TW_MOUSE_LEFT
                   ? tw_inspector_take_key(inspector, event->control, event->down)
                   : tw_inspector_take_click(inspector, event->control, event->down);
    case TW_DEVICE_TEXT:
        return tw_inspector_take_text(inspector, event->codepoint);
    case TW_DEVICE_POINTER:
        return tw_inspector_take_motion(inspector);
    case TW_DEVICE_WHEEL:
        return tw_inspector_take_wheel(inspector, event->y);
    case TW_DEVICE_FOCUS:
        inspector->repeating = event->down ? inspector->repeating : TW_CONTROL_NONE;
        inspector->grip = event->down ? inspector->grip : TW_GRIP_NOTHING;
        return false;
    default:
        return false;
    }
}

static void follow_state(tw_inspector *inspector) {
    tw_finder *finder = &inspector->finder;
    const tw_sim *sim = tw_inspected(inspector);
    if (!tw_inspector_is_filtered(inspector)) {
        if (inspector->listed != inspector->revision) {
            tw_inspector_relist(inspector);
        }
        return;
    }
    bool is_due = inspector->timeline->paused || tw_os_now() >= inspector->refilter_at;
    if (inspector->filtered != inspector->revision && is_due && !tw_finder_is_running(finder)) {
        tw_finder_refresh(finder, sim, inspector->search_box.text);
        inspector->filtered = inspector->revision;
        inspector->refilter_at = tw_os_now() + refilter_gap;
    }
    if (tw_finder_step(finder, sim, tw_os_now() + filtering_time)) {
        tw_inspector_relist(inspector);
    }
}

/* A zoomed track gets buckets of its own, with a view to spare each side so that it can move a little. */
static void sample_lanes(tw_inspector *inspector) {
    const tw_overlay *overlay = &inspector->timeline->overlay;
    uint32_t first = 0;
    uint32_t last = UINT32_MAX;
    if (overlay->zoomed && tw_rewinder_length(&inspector->timeline->rewinder) > TW_PLOT_BUCKETS) {
        uint64_t page = TW_PLOT_BUCKETS / 2;
        while ((double)page < overlay->view_span) {
            page *= 2;
        }
        uint64_t start = (uint64_t)overlay->view_start / page * page;
        first = (uint32_t)start;
        last = start + 2 * page < UINT32_MAX ? (uint32_t)(start + 2 * page - 1) : UINT32_MAX;
    }
    tw_plots_cover(inspector->plots, first, last);
    tw_plots_work(inspector->plots, tw_os_now() + plotting_time);
}

void tw_inspector_work(tw_inspector *inspector, bool has_jumped) {
    if (!is_readable(inspector)) {
        return;
    }
    tw_timeline *timeline = inspector->timeline;
    const tw_game_run *run = timeline->rewinder.run;
    const bool shows_panel = inspector->is_open && timeline->overlay.shown;
    const uint32_t revisions = timeline->rewinder.swaps + timeline->rewinder.revisions;
    inspector->revision +=
        has_jumped || run->tick != inspector->seen_tick || revisions != inspector->seen_revisions;
    inspector->seen_tick = run->tick;
    inspector->seen_revisions = revisions;
    if (!timeline->seeking) {
        tw_editor_work(inspector);
        tw_question_work(inspector);
    }
    if (inspector->plots != NULL && timeline->overlay.shown && !timeline->seeking) {
        sample_lanes(inspector);
    }
    if (shows_panel) {
        tw_inspector_repeat_key(inspector);
        follow_state(inspector);
    }
    if (shows_panel || tw_inspector_has_pins(inspector)) {
        tw_changes_follow(&inspector->changes, &timeline->rewinder, inspector->revision,
                          timeline->paused && !timeline->seeking);
    } else if (inspector->changes.frame > 0) {
        tw_changes_forget(&inspector->changes);
    }
}

void tw_inspector_paint(tw_inspector *inspector) {
    if (!is_readable(inspector)) {
        return;
    }
    const bool is_shown = inspector->timeline->overlay.shown;
    inspector->layout = (tw_inspector_layout){0};
    if (is_shown) {
        tw_paint_lanes(inspector);
    }
    if (is_shown && inspector->is_open) {
        tw_paint_inspector_panel(inspector);
    }
    tw_paint_watches(inspector);
    if (is_shown && inspector->is_open) {
        tw_paint_card(inspector);
        tw_paint_editor(inspector);
    }
}
