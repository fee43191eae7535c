/* Turns what devices do into what the simulation sees: it applies bindings, dead zones and the assignment
 * of devices to players, quantises, and queues only changes, in the simulation's inbox. None of this is
 * state, so a recording replays whatever the bindings are. */
#ifndef TW_LOCAL_MAPPER_H
#define TW_LOCAL_MAPPER_H

#include "platform/platform.h"
#include "sim/sim.h"

enum { TW_CONTROL_COUNT = TW_PAD_AIM_RIGHT + 1 };
/* Characters and editing keys in one tick, as from a paste. */
enum { TW_MAX_TYPED = 65536 };

typedef struct tw_device_state {
    bool connected;
    bool assigned; /* By the game, so it is no spare. */
    int player;
    bool held[TW_CONTROL_COUNT];
    float axes[TW_AXIS_COUNT];
    bool pushed[TW_PAD_AIM_RIGHT - TW_PAD_LEFT_TRIGGER +
                1]; /* Like `held`, but also when the push was captured. */
    int quit_chord_ticks;
} tw_device_state;

/* A bit for each action, and for each of the menus' keys. */
typedef struct tw_meanings {
    uint64_t actions[TW_MAX_PLAYERS];
    uint64_t menu_keys;
} tw_meanings;

/* How the controls on screen stand. They belong to the player who has the keyboard. */
typedef struct tw_thumbs {
    uint64_t actions; /* A bit for each. */
    tw_vec2 sticks[2];
} tw_thumbs;

typedef struct tw_mapper {
    tw_sim *sim;
    tw_control bindings[TW_MAX_PLAYERS][TW_MAX_ACTIONS][TW_MAX_BINDINGS];
    bool has_keys[TW_MAX_PLAYERS]; /* Of their own, whoever has the keyboard. */
    int seats;                     /* In a match, how many players sit here; otherwise zero. */
    bool needs_menu_keys;
    tw_meanings unmeant; /* What controls came to mean while they were held, until they are let go. */
    tw_device_state keyboard;
    tw_device_state pads[TW_MAX_PADS];
    bool unfocused;
    bool capturing; /* The next press goes to the game as a message, and is not played. */
    int32_t pointer_x, pointer_y;
    bool pointer_in_window;
    uint8_t pointer_kinds;
    tw_vec2 motion;                          /* Beside the pointer's own, and yet to be queued. */
    tw_finger_input fingers[TW_MAX_FINGERS]; /* `ticks` is 1 while it is down. */
    int pointing_finger;                     /* One more than the one that works the pointer. */
    tw_thumbs thumbs;
    uint32_t language;
    int32_t area[2][2];
    int typed;             /* Since the last flush. */
    tw_input_state queued; /* How things will stand after the changes queued so far. */
    bool moved;            /* Something that is queued only once a tick may differ from that. */

    /* A pad's chord asked for this. The reader clears it. */
    bool toggle_fullscreen;
} tw_mapper;

/* Starts with every device at rest, and the bindings that the options have. */
void tw_mapper_init(tw_mapper *mapper, tw_sim *sim);
/* After those have changed. */
void tw_mapper_rebind(tw_mapper *mapper);
/* Places and motions must be in canvas units. Events that are not input are ignored, and so are those
 * `by_finger`, since it works the pointer from the fingers that it is given. */
void tw_mapper_feed(tw_mapper *mapper, const tw_device_event *event);
/* These three may be called every frame. The first two hold for all the players at this machine. */
void tw_mapper_set_language(tw_mapper *mapper, uint32_t id);
void tw_mapper_set_safe_area(tw_mapper *mapper, tw_rect area);
void tw_mapper_set_thumbs(tw_mapper *mapper, tw_thumbs thumbs);
/* Once before each tick: queues the axes and the pointer, of which only the last value matters. */
void tw_mapper_flush(tw_mapper *mapper);
/* After the state has jumped, or what was queued was dropped: queues how the devices differ from it. */
void tw_mapper_resume(tw_mapper *mapper);
/* The same, from how input stood for whoever reads the queue. */
void tw_mapper_resume_from(tw_mapper *mapper, const tw_input_state *input);
/* A player of -1 takes back an assignment. */
void tw_mapper_assign(tw_mapper *mapper, int device, int player);

/* In a match, the keys and pads of a player with no seat serve one who has, so that any of them will do. */
static inline int tw_seated_as(const tw_mapper *mapper, int player) {
    return mapper->seats > 0 ? player % mapper->seats : player;
}

/* Pads report to every program, so theirs must be ignored while another has the focus. */
static inline bool tw_pad_counts(const tw_mapper *mapper, int pad, int player) {
    return !mapper->unfocused && mapper->pads[pad].connected &&
           tw_seated_as(mapper, mapper->pads[pad].player) == player;
}

/* Player 0 keeps them when the keyboard is given away, since the calls that name no player read theirs. */
static inline bool tw_has_raw_input(const tw_mapper *mapper, int player) {
    return player == 0 || player == mapper->keyboard.player;
}

/* In mapper_pointer.c. */
void tw_mapper_feed_pointer(tw_mapper *mapper, const tw_device_event *event);
void tw_mapper_queue_pointer(tw_mapper *mapper, int player);
void tw_mapper_cancel_fingers(tw_mapper *mapper);
void tw_mapper_flush_places(tw_mapper *mapper);

/* In menu_keys.c. The bits are in the order of TW_MENU_ACTIONS. */
bool tw_menu_keys_are_needed(const tw_mapper *mapper);
uint64_t tw_menu_keys_held(const tw_mapper *mapper);

#endif
