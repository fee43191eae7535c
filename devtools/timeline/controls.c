/* The overlay's keys and pointer. Its keys are ones that the standard controller leaves free, so that the
 * game can be played with the overlay showing, and its keys held ready for taking over. */
#include <string.h>

#include "timeline/restart.h"
#include "timeline/state.h"

enum { LOOP_SECONDS = 3, FEWEST_TICKS_IN_VIEW = 30, LINES_PER_NOTCH = 3 };

const tw_overlay_command_row tw_overlay_commands[TW_DO_COUNT] = {
    [TW_DO_SHOW] = {TW_KEY_F1, "Hide  [F1]"},
    [TW_DO_START] = {TW_KEY_HOME, "To the start  [Home]"},
    [TW_DO_BACK] = {TW_KEY_COMMA, "A tick back  [,]   A second  [Page Up]", true},
    [TW_DO_PAUSE] = {TW_KEY_P, "Pause or play  [P]"},
    [TW_DO_FORWARD] = {TW_KEY_PERIOD, "A tick on  [.]   A second  [Page Down]", true},
    [TW_DO_END] = {TW_KEY_END, "To the end  [End]"},
    [TW_DO_SECOND_BACK] = {TW_KEY_PAGE_UP, .repeats = true},
    [TW_DO_SECOND_FORWARD] = {TW_KEY_PAGE_DOWN, .repeats = true},
    [TW_DO_SLOWER] = {TW_KEY_MINUS, "Slower  [-]", .item = "Slower\t-"},
    [TW_DO_FASTER] = {TW_KEY_EQUALS, "Faster  [=]", .item = "Faster\t="},
    [TW_DO_LOOP] = {TW_KEY_L, "Loop  [L]   Set its ends with [ and ], or right-drag the track",
                    .item = "Loop\tL"},
    [TW_DO_LOOP_FROM] = {TW_KEY_LEFT_BRACKET},
    [TW_DO_LOOP_TO] = {TW_KEY_RIGHT_BRACKET},
    [TW_DO_TAKE_OVER] = {TW_KEY_T, "Play on from here, dropping what came after  [T]",
                         .item = "Take over\tT"},
    [TW_DO_SHAPES] = {TW_KEY_O, "Outline collision shapes  [O]", .item = "Collision shapes\tO"},
    [TW_DO_STATS] = {TW_KEY_I, "Frame times and counts  [I]", .item = "Stats\tI"},
    [TW_DO_GIF] = {TW_KEY_G, .item = "Save a GIF\tG"},
    [TW_DO_TRACE] = {TW_KEY_J, .item = "Save a trace for Perfetto\tJ"},
    [TW_DO_INSPECT] = {.hint = "Look at the state, and change it  [F2]   Search it  [/]",
                       .item = "Inspect\tF2"},
    [TW_DO_INSPECT_BY_KEYS] = {TW_KEY_F2},
    [TW_DO_SEARCH] = {TW_KEY_SLASH},
    [TW_DO_RERUN] = {TW_KEY_F6, .item = "Restart with the same input\tF6"},
    [TW_DO_RESTART] = {TW_KEY_F7, .item = "Restart afresh\tF7"},
    [TW_DO_MORE] = {.hint = "Restart, save a GIF, and more"},
};

/* From here to the end; or at the end, the last few seconds. */
static void toggle_loop(tw_timeline *timeline, uint32_t place, uint32_t length) {
    uint32_t usual = LOOP_SECONDS * (uint32_t)tw_app_game(timeline->app)->tick_rate;
    if (tw_timeline_loops(timeline)) {
        tw_timeline_loop(timeline->app, 0, 0);
    } else {
        tw_timeline_loop(timeline->app, place < length ? place : length > usual ? length - usual : 0, length);
        tw_timeline_pause(timeline->app, false);
    }
}

static void toggle_shapes(tw_timeline *timeline) {
    tw_sim_view *view = tw_sim_edit_view(tw_app_sim(timeline->app));
    view->marks = view->marks == NULL ? &timeline->marks : NULL;
    timeline->marks.count = 0;
    if (timeline->paused) {
        tw_timeline_seek(timeline->app, tw_timeline_place(timeline));
    }
}

static void carry_out(tw_timeline *timeline, tw_overlay_command command) {
    tw_app *app = timeline->app;
    tw_overlay *overlay = &timeline->overlay;
    uint32_t place = tw_timeline_place(timeline);
    uint32_t length = tw_rewinder_length(&timeline->rewinder);
    int64_t second = tw_app_game(app)->tick_rate;
    if (timeline->export.running && command != TW_DO_GIF) {
        return;
    }
    switch (command) {
    case TW_DO_SHOW:
        overlay->shown = !overlay->shown;
        overlay->drag = TW_DRAG_NOTHING;
        app->session.steered = true;
        tw_inspector_let_go(timeline->inspector);
        break;
    case TW_DO_START:
    case TW_DO_END:
        tw_timeline_seek(app, command == TW_DO_END ? length : 0);
        break;
    case TW_DO_BACK:
        tw_timeline_seek(app, (int64_t)place - 1);
        break;
    case TW_DO_PAUSE:
        tw_timeline_pause(app, !timeline->paused);
        break;
    case TW_DO_FORWARD:
        tw_timeline_step(app);
        break;
    case TW_DO_SECOND_BACK:
    case TW_DO_SECOND_FORWARD:
        tw_timeline_seek(app, place + (command == TW_DO_SECOND_BACK ? -second : second));
        break;
    case TW_DO_SLOWER:
    case TW_DO_FASTER:
        tw_timeline_set_speed(app, timeline->speed + (command == TW_DO_FASTER ? 1 : -1));
        break;
    case TW_DO_LOOP:
        toggle_loop(timeline, place, length);
        break;
    case TW_DO_LOOP_FROM:
        tw_timeline_loop(app, place, timeline->loop_end > place ? timeline->loop_end : length);
        break;
    case TW_DO_LOOP_TO:
        tw_timeline_loop(app, timeline->loop_start < place ? timeline->loop_start : 0, place);
        break;
    case TW_DO_TAKE_OVER:
        tw_timeline_take_over(app);
        tw_inspector_let_go(timeline->inspector);
        break;
    case TW_DO_SHAPES:
        toggle_shapes(timeline);
        break;
    case TW_DO_STATS:
        overlay->shows_stats = !overlay->shows_stats;
        break;
    case TW_DO_GIF:
        tw_export_toggle(timeline);
        break;
    case TW_DO_TRACE:
        tw_export_trace(timeline);
        break;
    case TW_DO_INSPECT:
        tw_inspector_toggle(timeline);
        break;
    case TW_DO_INSPECT_BY_KEYS:
        tw_inspector_toggle_keys(timeline);
        break;
    case TW_DO_SEARCH:
        tw_inspector_begin_search(timeline);
        break;
    case TW_DO_RERUN:
    case TW_DO_RESTART:
        tw_timeline_restart(app, command == TW_DO_RERUN ? TW_RESTART_WITH_INPUT : TW_RESTART_FRESH);
        tw_inspector_let_go(timeline->inspector);
        break;
    case TW_DO_MORE:
        overlay->shows_menu = !overlay->shows_menu;
        break;
    default:
        break;
    }
}

void tw_overlay_repeat(tw_timeline *timeline) {
    tw_overlay *overlay = &timeline->overlay;
    if (tw_overlay_commands[overlay->repeating].repeats && tw_os_now() >= overlay->next_repeat) {
        overlay->next_repeat = tw_os_now() + TW_NEXT_REPEAT;
        carry_out(timeline, overlay->repeating);
    }
}

static uint32_t pointed_tick(const tw_timeline *timeline) {
    double tick = tw_track_tick(&timeline->overlay, timeline->overlay.pointer.x) + 0.5;
    uint32_t length = tw_rewinder_length(&timeline->rewinder);
    return tick < 0 ? 0 : tick > length ? length : (uint32_t)tick;
}

static void drag(tw_timeline *timeline) {
    const tw_overlay *overlay = &timeline->overlay;
    uint32_t tick = pointed_tick(timeline);
    uint32_t anchor = overlay->drag_anchor;
    tw_timeline_seek(timeline->app, tick);
    if (overlay->drag == TW_DRAG_LOOP) {
        tw_timeline_loop(timeline->app, tick < anchor ? tick : anchor, tick < anchor ? anchor : tick);
    }
}

static void end_drag(tw_timeline *timeline) {
    if (timeline->overlay.drag == TW_DRAG_LOOP && tw_timeline_loops(timeline)) {
        tw_timeline_seek(timeline->app, timeline->loop_start);
        tw_timeline_pause(timeline->app, false);
    }
    timeline->overlay.drag = TW_DRAG_NOTHING;
}

bool tw_overlay_points_at_bar(const tw_overlay *overlay) {
    return tw_rect_contains(overlay->bar, overlay->pointer) ||
           tw_rect_contains(overlay->lanes, overlay->pointer);
}

bool tw_overlay_covers_pointer(const tw_overlay *overlay) {
    return tw_rect_contains(overlay->notice, overlay->pointer) ||
           tw_rect_contains(overlay->menu, overlay->pointer);
}

bool tw_overlay_has_key(tw_control key) {
    int command = TW_DO_SHOW;
    while (command < TW_DO_COUNT && tw_overlay_commands[command].key != key) {
        command++;
    }
    return command < TW_DO_COUNT;
}

static bool is_on_track(const tw_overlay *overlay) {
    return tw_overlay_points_at_bar(overlay) && !tw_overlay_covers_pointer(overlay) &&
           overlay->pointer.y < overlay->track.y + overlay->track.height;
}

static tw_overlay_command command_for(const tw_overlay *overlay, tw_control control) {
    for (int command = TW_DO_SHOW; command < (overlay->shown ? TW_DO_COUNT : TW_DO_SHOW + 1); command++) {
        if (control == TW_MOUSE_LEFT ? tw_rect_contains(overlay->buttons[command], overlay->pointer)
                                     : control == tw_overlay_commands[command].key) {
            return (tw_overlay_command)command;
        }
    }
    return TW_DO_NOTHING;
}

/* Any press closes the menu. Escape or a click does nothing else to it, or to the report. */
static bool dismiss(tw_timeline *timeline, tw_control control, tw_overlay_command command) {
    tw_overlay *overlay = &timeline->overlay;
    if (overlay->shows_menu && command != TW_DO_MORE) {
        overlay->shows_menu = false;
        return command == TW_DO_NOTHING && (control == TW_KEY_ESCAPE || control >= TW_MOUSE_LEFT);
    }
    bool is_aimed = control == TW_KEY_ESCAPE ||
                    (control == TW_MOUSE_LEFT && tw_rect_contains(overlay->notice, overlay->pointer));
    if (is_aimed && timeline->report.size > 0 && timeline->notice.size == 0) {
        tw_timeline_report(timeline->app, NULL, NULL);
        return true;
    }
    return false;
}

static bool press(tw_timeline *timeline, const tw_device_event *event) {
    tw_overlay *overlay = &timeline->overlay;
    tw_control control = event->control;
    tw_overlay_command command = command_for(overlay, control);
    bool is_covered = control >= TW_MOUSE_LEFT && tw_overlay_covers_pointer(overlay);
    if (dismiss(timeline, control, command) ||
        (!is_covered && !timeline->export.running && tw_inspector_take_event(timeline->inspector, event))) {
        return true;
    }
    if (command != TW_DO_NOTHING) {
        overlay->repeating = command;
        overlay->next_repeat = tw_os_now() + TW_FIRST_REPEAT;
        carry_out(timeline, command);
        return true;
    }
    if ((control == TW_MOUSE_LEFT || control == TW_MOUSE_RIGHT) && is_on_track(overlay) &&
        !timeline->export.running) {
        overlay->drag = control == TW_MOUSE_LEFT ? TW_DRAG_PLAYHEAD : TW_DRAG_LOOP;
        overlay->drag_anchor = pointed_tick(timeline);
        drag(timeline);
    }
    return control >= TW_MOUSE_LEFT && tw_overlay_points_at_bar(overlay);
}

static bool take_button(tw_timeline *timeline, const tw_device_event *event) {
    tw_overlay *overlay = &timeline->overlay;
    tw_control control = event->control;
    if (control >= TW_KEY_LEFT_CTRL && control <= TW_KEY_RIGHT_SUPER) {
        overlay->modifiers[control - TW_KEY_LEFT_CTRL] = event->down;
    }
    if (event->down) {
        overlay->pressing = control;
        overlay->taken[control] = press(timeline, event);
        overlay->pressing = TW_CONTROL_NONE;
        return overlay->taken[control];
    }
    tw_inspector_take_event(timeline->inspector, event);
    bool taken = overlay->taken[control];
    overlay->taken[control] = false;
    overlay->repeating = taken ? TW_DO_NOTHING : overlay->repeating;
    if (control >= TW_MOUSE_LEFT) {
        end_drag(timeline);
    }
    return taken;
}

/* The tick under the pointer stays there. */
static void zoom(tw_timeline *timeline, float notches) {
    tw_overlay *overlay = &timeline->overlay;
    double pointed = tw_track_tick(overlay, overlay->pointer.x);
    double span = overlay->view_span * tw_pow(1.4f, tw_clamp(notches, -10, 10));
    span = span > FEWEST_TICKS_IN_VIEW ? span : FEWEST_TICKS_IN_VIEW;
    overlay->view_start = pointed - (pointed - overlay->view_start) * span / overlay->view_span;
    overlay->view_span = span;
    overlay->zoomed = span < tw_rewinder_length(&timeline->rewinder);
}

static bool take_wheel(tw_timeline *timeline, const tw_device_event *event) {
    tw_overlay *overlay = &timeline->overlay;
    if (tw_overlay_points_at_bar(overlay)) {
        zoom(timeline, event->y);
        return true;
    }
    if (tw_rect_contains(overlay->notice, overlay->pointer)) {
        overlay->notice_scroll += tw_to_int(tw_round(tw_clamp(event->y, -100, 100) * LINES_PER_NOTCH));
        return true;
    }
    return tw_inspector_take_event(timeline->inspector, event);
}

bool tw_overlay_take_event(tw_timeline *timeline, const tw_device_event *event) {
    tw_overlay *overlay = &timeline->overlay;
    switch (event->kind) {
    case TW_DEVICE_BUTTON:
        return event->control != TW_CONTROL_NONE && (int)event->control < TW_KEY_COUNT &&
               take_button(timeline, event);
    case TW_DEVICE_TEXT:
        return tw_inspector_take_event(timeline->inspector, event) ||
               memchr(overlay->taken, true, TW_MOUSE_LEFT) != NULL;
    case TW_DEVICE_WHEEL:
        return take_wheel(timeline, event);
    case TW_DEVICE_POINTER:
        overlay->pointer = tw_v2(event->x, event->y);
        if (overlay->drag != TW_DRAG_NOTHING) {
            drag(timeline);
        }
        return tw_inspector_take_event(timeline->inspector, event) || overlay->drag != TW_DRAG_NOTHING ||
               tw_overlay_points_at_bar(overlay);
    case TW_DEVICE_FOCUS:
        /* A click that brings the focus may come before the news of it. */
        if (!event->down) {
            memset(overlay->taken, 0, sizeof overlay->taken);
            memset(overlay->modifiers, 0, sizeof overlay->modifiers);
            tw_inspector_take_event(timeline->inspector, event);
            overlay->repeating = TW_DO_NOTHING;
            end_drag(timeline);
        }
        return false;
    default:
        return false;
    }
}
