/* The touch pad is the stick and buttons on screen. It is local, and reaches the game through the mapper as a
 * real pad does. Places here are in the window's pixels. */
#ifndef TW_APP_TOUCH_PAD_H
#define TW_APP_TOUCH_PAD_H

#include "app/painter.h"
#include "data/fit.h"
#include "draw/input_wishes.h"
#include "local/mapper.h"

/* A control is known by its action, or by one of these. The two sticks have the numbers of their uses. */
enum { TW_TOUCH_LOBBY = TW_USE_COUNT, TW_NO_SPOT };

/* A control as it is shown. */
typedef struct tw_touch_spot {
    uint64_t holds; /* A button's actions, or those of a stick's rim. */
    int32_t id;
    int32_t row;  /* Of the game's table, or minus one. */
    int32_t rank; /* Among the action buttons that the engine places, or minus one. */
    tw_vec2 at;
    float radius;
    float reach; /* Zero for a stick that has all its side of the screen. */
    bool is_fixed;
    bool is_small; /* It stands apart, and a thumb can't slide onto it. */
    bool starts;   /* Its "start" begins something, and pauses nothing. */
    bool unused;
} tw_touch_spot;

typedef struct tw_touch_spots {
    tw_touch_spot items[TW_MAX_TOUCH_CONTROLS + 1];
    int count;
} tw_touch_spots;

typedef enum tw_finger_role {
    TW_FINGER_IS_UP,
    TW_FINGER_IS_GAMES,
    TW_FINGER_IS_SPENT, /* It does nothing more until it is lifted. */
    TW_FINGER_ON_STICK,
    TW_FINGER_ON_BUTTONS
} tw_finger_role;

typedef struct tw_touch_finger {
    tw_finger_role role;
    int spot; /* The id of the one that it holds. */
    tw_vec2 at, origin;
    uint8_t directions; /* A bit for each that its stick holds, in the order of the actions. */
    bool is_at_rim;
} tw_touch_finger;

/* What the game has been reading. */
typedef struct tw_touch_needs {
    uint64_t read; /* Since the last tick; see tw_sim_watch_uses. */
    uint64_t lately;
    int32_t ticks_left[TW_USE_COUNT];
    const char *scene; /* Only compared. */
    int depth;
    uint8_t ranked[TW_MAX_TOUCH_CONTROLS]; /* One more than the action that has each rank. */
} tw_touch_needs;

/* Zeroed, nothing has touched. It must stay where it is. */
typedef struct tw_touch_pad {
    /* The app sets these before each frame is drawn. */
    bool is_played, shows_lobby, hints_lobby, is_in_match;
    int player;

    const tw_sim *sim; /* NULL until it has been arranged for this frame. */
    bool is_unseen;    /* The first finger has only just called it up. */
    tw_input_wishes wishes;
    tw_touch_needs needs;
    tw_touch_spots spots;
    uint64_t direction_actions[2][4]; /* What each stick holds, in the order of the actions. */
    tw_touch_finger fingers[TW_MAX_FINGERS];
    tw_fit fit;
    tw_rect safe;
    float unit;       /* A CSS pixel. */
    bool has_changed; /* It looks different. The reader clears this. */

    tw_painter painter;
} tw_touch_pad;

void tw_touch_pad_close(tw_touch_pad *pad);
/* After a frame's drawing, whose wishes it heeds. */
void tw_touch_pad_arrange(tw_touch_pad *pad, const tw_sim *sim, tw_fit fit, tw_window_shape window);
/* Takes a TW_DEVICE_TOUCH, and returns the role that its finger had in it. */
tw_finger_role tw_touch_pad_take(tw_touch_pad *pad, const tw_device_event *event);
/* Lets go of every control. */
void tw_touch_pad_release(tw_touch_pad *pad);
tw_thumbs tw_touch_pad_thumbs(const tw_touch_pad *pad);
/* The finger that holds a control, or NULL. */
const tw_touch_finger *tw_touch_pad_holder(const tw_touch_pad *pad, int id);
/* How far that finger pushes that stick. */
tw_vec2 tw_touch_push(const tw_touch_spot *stick, const tw_touch_finger *finger);

static inline tw_rect tw_touch_rect_of(tw_area area) {
    return (tw_rect){(float)area.x, (float)area.y, (float)area.width, (float)area.height};
}

static inline bool tw_touch_is_stick(int id) {
    return id == TW_USE_STICK || id == TW_USE_AIM;
}

static inline bool tw_touch_pad_shows(const tw_touch_pad *pad) {
    return pad != NULL && pad->sim != NULL && pad->spots.count > 0;
}

/* In touch_choice.c. The first is for after each tick. The second lists the spots, with no places. */
void tw_touch_pad_follow_tick(tw_touch_pad *pad, tw_sim *sim);
void tw_touch_pad_choose(tw_touch_pad *pad, const tw_sim *sim);
/* In touch_layout.c. It drops any for which there is no room. */
void tw_touch_pad_place(tw_touch_pad *pad, tw_touch_table table);
/* The nearest place at which a disc is within the safe area. */
tw_vec2 tw_touch_kept_inside(const tw_touch_pad *pad, tw_vec2 at, float radius);
/* In touch_paint.c. An overlay, or NULL if memory is short. */
const tw_draw_list *tw_touch_pad_paint(tw_touch_pad *pad, const tw_gfx *game_gfx, tw_vec2 window);

#endif
