#include "words.h"

#include <stdio.h>

#include "base/text.h"
#include "local/script.h"
#include "sim/edit.h"
#include "sim/messages.h"

static void print_button(const tw_change *change, const char *name, const char *kind) {
    const char *verb = change->x != 0 ? (change->earlier ? "already holding" : "press")
                                      : (change->earlier ? "no longer holding" : "release");
    printf("%s %s%s", verb, kind, name != NULL ? name : "?");
}

static void print_character(int32_t character) {
    if (character >= ' ' && character <= '~') {
        printf("type \"%c\"", (char)character);
    } else {
        printf("type U+%04X", (unsigned)character);
    }
}

static void print_change(const tw_change *change, const tw_game_account *game) {
    static const char *const axes[] = {"the left stick", "the right stick", "the triggers"};
    const double x = change->x, y = change->y;
    switch (change->kind) {
    case TW_CHANGE_ACTION:
        print_button(change, game->actions[change->code], "");
        break;
    case TW_CHANGE_KEY:
        print_button(change, tw_control_name((tw_control)change->code),
                     change->code < TW_MOUSE_LEFT ? "the key " : "");
        break;
    case TW_CHANGE_AXES:
        printf("move %s to %.2f, %.2f", axes[change->code], x / TW_AXIS_MAX, y / TW_AXIS_MAX);
        break;
    case TW_CHANGE_CONNECTED:
        printf("%s a device", change->x != 0 ? "connect" : "disconnect");
        break;
    case TW_CHANGE_PAD:
        printf("%s a pad", change->x != 0 ? "connect" : "disconnect");
        break;
    case TW_CHANGE_CROSSING:
        printf("move the pointer %s the window", change->x != 0 ? "into" : "out of");
        break;
    case TW_CHANGE_POINTER:
        printf("move the pointer to %.9g, %.9g", x / TW_POINTER_STEPS, y / TW_POINTER_STEPS);
        break;
    case TW_CHANGE_WHEEL:
        printf("turn the wheel by %.3g, %.3g", x / TW_WHEEL_STEPS, y / TW_WHEEL_STEPS);
        break;
    case TW_CHANGE_TEXT:
        print_character(change->x);
        break;
    case TW_CHANGE_FOCUS:
        printf("%s the focus", change->x != 0 ? "gain" : "lose");
        break;
    case TW_CHANGE_CLOSE:
        printf("ask to close the window");
        break;
    case TW_CHANGE_FINGER:
        printf("%s finger %d at %.9g, %.9g", change->earlier ? "already having" : "put", change->code,
               x / TW_POINTER_STEPS, y / TW_POINTER_STEPS);
        break;
    case TW_CHANGE_LIFT:
        printf("%s finger %d", change->x != 0 ? "cancel" : "lift", change->code);
        break;
    case TW_CHANGE_FINGER_PAST:
        printf("having held finger %d for %d ticks", change->code, change->x);
        break;
    case TW_CHANGE_MOTION:
        printf("move the captured mouse by %.9g, %.9g", x / TW_POINTER_STEPS, y / TW_POINTER_STEPS);
        break;
    case TW_CHANGE_POINTER_KIND:
        printf("the pointer is %s%s", change->x != 0 ? "" : "not ",
               change->code == TW_POINTER_IS_FINGER ? "a finger" : "captured");
        break;
    case TW_CHANGE_EDIT:
        printf("press the editing key %s%s", tw_edit_key_names[change->code],
               change->x != 0 ? ", selecting" : "");
        break;
    case TW_CHANGE_LANGUAGE:
        printf("use the language whose id is %u", (unsigned)change->x);
        break;
    case TW_CHANGE_AREA:
        printf("have the safe area's %s corner %.9g, %.9g from the canvas's",
               change->code == 0 ? "top left" : "bottom right", x / TW_POINTER_STEPS, y / TW_POINTER_STEPS);
        break;
    }
    if (change->player != 0) {
        printf(", as player %d", change->player);
    }
}

static void print_message(const tw_message *message) {
    static const char *const known[][2] = {
        {TW_OPTION_MESSAGE, "an option changes"},
        {TW_SAVE_MESSAGE, "the save arrives"},
        {TW_CAPTURE_MESSAGE, "a control is captured"},
        {TW_PRELOADED_MESSAGE, "a scene's assets are loaded"},
        {TW_USER_FILE_MESSAGE, "a user file arrives"},
        {TW_JOB_MESSAGE, "a job reports"},
        {TW_SLOT_LIST_MESSAGE, "the list of slots arrives"},
        {TW_SLOT_MESSAGE, "a slot arrives, as it was when this was recorded"}};
    tw_edit edit;
    if (message->name == tw_id_of(TW_EDIT_MESSAGE) &&
        tw_edit_read((tw_bytes){message->data, message->size}, &edit)) {
        char path[TW_SHOWN_TEXT], value[TW_SHOWN_TEXT];
        printf("the inspector has set %s to %s", tw_utf8_shown(edit.path, path),
               tw_utf8_shown(edit.value, value));
        return;
    }
    for (int i = 0; i < TW_COUNT(known); i++) {
        if (message->name == tw_id_of(known[i][0])) {
            printf("%s", known[i][1]);
            return;
        }
    }
    printf("a message of %u bytes arrives, whose name has the id %u", message->size, message->name);
}

void tw_input_list_print(const tw_input_list *list, const tw_game_account *game) {
    for (const tw_input_step *step = list->steps; step < list->steps + list->count; step++) {
        if (step->part < 0) {
            continue;
        }
        printf(step->frame > 0 ? "tick %u: " : "start: ", step->frame - 1);
        if (step->entry->kind == TW_ENTRY_MESSAGE) {
            print_message(&step->entry->message);
        } else {
            print_change(&step->entry->change, game);
        }
        putchar('\n');
    }
}
