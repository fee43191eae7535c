/* Events let one part of a game tell others what happened without knowing them.
 *
 *     static const tw_listener listeners[] = {{"score", "rock broke", add_score}};
 *     tw_post(sim, "rock broke", &(RockBroke){rock->position, rock->radius});
 *
 * Listeners of scenes hear first, from the top of the stack down, then those of the whole game; each group in
 * the order of the table. A queued payload is part of state, and follows its rules. */
#ifndef TICKWELL_EVENT_H
#define TICKWELL_EVENT_H

#include <tickwell/controls.h>
#include <tickwell/internal/macros.h>
#include <tickwell/internal/sites.h>
#include <tickwell/math.h>

TW_BEGIN_DECLS

typedef struct tw_event {
    tw_id type;
    uint32_t tick; /**< When it was triggered or posted. */
    uint32_t size;
    const void *payload; /**< Lasts until the listener returns. */
} tw_event;

/** The payload as a `const Type *`; a debug build checks its size. */
#define tw_payload(event, Type) ((const Type *)tw_payload_of_size((event), sizeof(Type)))

typedef struct tw_listener {
    const char *name;
    const char *type;
    /** Returns true to absorb the event, so that no later listener hears it. */
    bool (*handle)(tw_sim *sim, const tw_event *event);
    const char *scene; /**< It hears only while this is on the stack. NULL is always. */
    bool off;          /**< At the start. */
} tw_listener;

typedef struct tw_listener_table {
    const tw_listener *rows;
    int count;
} tw_listener_table;

/** Calls the listeners now, and returns whether one absorbed it. The rest is a pointer to the payload. Once
 * listeners have triggered each other 256 deep, the rest of their chain is posted, with a warning. */
#define tw_trigger(sim, type, ...) \
    tw_typed_trigger(TW_SITE(#__VA_ARGS__), (sim), (type), (__VA_ARGS__), sizeof *(__VA_ARGS__))

/** Queues it for the start of the next tick, even from a listener, so that events can't loop for ever.
 * Returns false, with a warning, past 64 MiB of events in a tick. */
#define tw_post(sim, type, ...) \
    tw_typed_post(TW_SITE(#__VA_ARGS__), (sim), (type), (__VA_ARGS__), sizeof *(__VA_ARGS__))

/* The same for any bytes, or for none. */
bool tw_trigger_bytes(tw_sim *sim, const char *type, const void *payload, size_t size);
bool tw_post_bytes(tw_sim *sim, const char *type, const void *payload, size_t size);
#define tw_trigger_bytes(...) tw_typed_trigger(TW_SITE(#__VA_ARGS__), __VA_ARGS__)
#define tw_post_bytes(...) tw_typed_post(TW_SITE(#__VA_ARGS__), __VA_ARGS__)

/** Switches a listener on or off. */
void tw_listen(tw_sim *sim, const char *listener, bool on);

/* The engine triggers these before `update`, in the order in which they happened, with a tw_input_event.
 * Absorbing one keeps it from later listeners; tw_down and the like still tell how the devices stand. */
#define TW_EVENT_KEY "tickwell.key"
#define TW_EVENT_POINTER "tickwell.pointer" /**< A mouse button or a touch, or just a move. */

typedef struct tw_input_event {
    tw_control control; /**< None for a move. */
    bool down;
    uint8_t unused[3]; /**< In place of padding, so that it may be posted or kept in state. */
    tw_vec2 pointer;   /**< Where it was at the time. */
} tw_input_event;

TW_END_DECLS

#endif
