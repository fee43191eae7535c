/* A process is a task that takes more than a tick. Each call that makes one takes the process it comes
 * `after`, or TW_NOW, so that a chain reads from top to bottom:
 *
 *     tw_process wait = tw_delay(sim, TW_NOW, 0.5f);
 *     tw_process slide = tw_tween_vec2(sim, wait, &state->door, open, 1, TW_EASE_QUAD_OUT);
 *     tw_run_process(sim, slide, "spawn", &wave, sizeof wave);
 *
 * A child starts in the tick after its parent succeeds, and is dropped if the parent fails or is aborted.
 * Processes run after the scene's `update`, oldest first. One belongs to the scene that made it: it waits
 * while another scene is on top, and is aborted when its own leaves. Each call returns none if `after` is
 * none, and with a warning if it has ended or the game's `max_processes` are alive already. */
#ifndef TICKWELL_PROCESS_H
#define TICKWELL_PROCESS_H

#include <tickwell/ease.h>
#include <tickwell/internal/sites.h>
#include <tickwell/math.h>

TW_BEGIN_DECLS

#define TW_LEAST_PROCESS_DATA 64 /**< Bytes that each process has, however few it is given. */

/** Not used again for the next four billion, so it may be kept in state. Zero is none. */
typedef uint32_t tw_process;

/** For `after`. It is not none, so that a chain with a refused link is refused from there on. */
#define TW_NOW ((tw_process)UINT32_MAX)

typedef enum tw_status { TW_RUNNING = 0, TW_SUCCEEDED = 1, TW_FAILED = 2, TW_ABORTED = 3 } tw_status;

/** A row of the game's `processes` table. `data` is the process's own, and part of state; the pointer lasts
 * until the tick ends. */
typedef struct tw_process_kind {
    const char *name;
    void (*start)(tw_sim *sim, void *data);
    /** Every tick, beginning with that of `start`. NULL succeeds at once. */
    tw_status (*update)(tw_sim *sim, void *data);
    /** Once, however it ends, if it had started. */
    void (*end)(tw_sim *sim, void *data, tw_status status);
} tw_process_kind;

typedef struct tw_process_table {
    const tw_process_kind *rows;
    int count;
} tw_process_table;

/** Gives it `size` bytes of data, copied from `data` unless that is NULL. All else is zeroed. */
tw_process tw_run_process(tw_sim *sim, tw_process after, const char *kind, const void *data, size_t size);
#define tw_run_process(...) tw_typed_process(TW_SITE(#__VA_ARGS__), __VA_ARGS__)

tw_process tw_delay(tw_sim *sim, tw_process after, float seconds);
/** Moves a field of state from wherever it is when the tween starts. It ends if the field's scene leaves;
 * abort it yourself before you release a pool's item. */
tw_process tw_tween(tw_sim *sim, tw_process after, float *field, float to, float seconds, tw_easing easing);
tw_process tw_tween_vec2(tw_sim *sim, tw_process after, tw_vec2 *field, tw_vec2 to, float seconds,
                         tw_easing easing);
/** Moves the volume of the music or loops that have this path, and stops them at zero. Fails if none is on.
 */
tw_process tw_fade_sound(tw_sim *sim, tw_process after, const char *path, float volume, float seconds);

/** Ends it now, and drops what comes after it. One that has ended is ignored. */
void tw_process_abort(tw_sim *sim, tw_process process);
/** Gives it, what comes after it and what they make to the whole game, so that they run whatever the scene.
 */
void tw_process_detach(tw_sim *sim, tw_process process);
/** Whether it is running, or waiting for its parent. */
bool tw_process_alive(const tw_sim *sim, tw_process process);
/** From 0 to 1 for the built-in kinds and for jobs; 1 once it has ended, and 0 for none. */
float tw_process_progress(const tw_sim *sim, tw_process process);

TW_END_DECLS

#endif
