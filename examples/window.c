/* A program that owns its loop and gets raw events, with no game around it. It lists the latest of them.
 * Controls: move, click, scroll, type, resize the window or plug in a pad; Escape quits. */
#include <stdio.h>
#include <string.h>

#include <tickwell/tickwell.h>

enum { LINES = 14, LINE_SIZE = 48, TRAIL = 40 };

static bool describe(tw_device_event event, char *line) {
    const char *way = event.down ? "down" : "up";
    switch (event.kind) {
    case TW_DEVICE_BUTTON:
        return snprintf(line, LINE_SIZE, "button  %s %s", tw_control_name(event.control), way) > 0;
    case TW_DEVICE_AXIS:
        return snprintf(line, LINE_SIZE, "pad %d  axis %d at %.2f", event.pad, event.axis, event.x) > 0;
    case TW_DEVICE_WHEEL:
        return snprintf(line, LINE_SIZE, "wheel  %.1f, %.1f", event.x, event.y) > 0;
    case TW_DEVICE_TEXT:
        return snprintf(line, LINE_SIZE, "text  U+%04X", (unsigned)event.codepoint) > 0;
    case TW_DEVICE_PAD:
        return snprintf(line, LINE_SIZE, "pad %d  plugged %s", event.pad, event.down ? "in" : "out") > 0;
    case TW_DEVICE_FOCUS:
        return snprintf(line, LINE_SIZE, "focus  %s", event.down ? "gained" : "lost") > 0;
    case TW_DEVICE_RESIZE:
        return snprintf(line, LINE_SIZE, "resize  %.0f by %.0f", event.x, event.y) > 0;
    default:
        return false;
    }
}

static void draw(tw_gfx *gfx, char lines[LINES][LINE_SIZE], const tw_vec2 *trail, tw_color color) {
    tw_set_screen(gfx);
    for (int i = TRAIL - 1; i >= 0; i--) {
        float fresh = 1 - (float)i / TRAIL;
        tw_draw_circle(gfx, trail[i], 4 + 24 * fresh, tw_color_lerp(TW_PURPLE, color, fresh));
    }
    tw_draw_text(gfx, &TW_TEXT({40, 32}, .size = 30), "Raw events");
    for (int i = 0; i < LINES; i++) {
        tw_color ink = tw_color_fade(TW_CYAN, 1 - (float)i / LINES);
        tw_draw_text(gfx, &TW_TEXT({40, 88 + 30 * (float)i}, .color = ink), "%s", lines[i]);
    }
}

int main(int argc, char **argv) {
    char lines[LINES][LINE_SIZE] = {"Press something"};
    tw_vec2 trail[TRAIL] = {{0}};

    /* Like tw_window_open, with --headless, --screenshot and a few more. */
    tw_window *window = tw_window_open_with_flags(
        &(tw_window_config){.title = "Window", .background = TW_RGB(0x1b2033)}, argc, argv);
    while (tw_window_next_frame(window) && !tw_window_pressed(window, TW_KEY_ESCAPE)) {
        for (tw_device_event event; tw_window_poll(window, &event);) {
            char line[LINE_SIZE];
            if (describe(event, line)) {
                memmove(lines[1], lines[0], sizeof lines - sizeof line);
                memcpy(lines[0], line, sizeof line);
            }
        }
        memmove(&trail[1], &trail[0], sizeof trail - sizeof trail[0]);
        trail[0] = tw_window_pointer(window);
        draw(tw_window_gfx(window), lines, trail,
             tw_window_down(window, TW_MOUSE_LEFT) ? TW_WHITE : TW_ORANGE);
    }
    return tw_window_close(window);
}
