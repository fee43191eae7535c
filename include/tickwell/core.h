/* What every other header needs: the two contexts, names as ids, and how failure is reported.
 *
 * `update` gets a tw_sim, which may change state and ask for effects. `draw` gets a tw_gfx, which may
 * only read state and draw. */
#ifndef TICKWELL_CORE_H
#define TICKWELL_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <tickwell/internal/compiler.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST)
#error "Fast-math makes results differ between builds, which breaks replay. Remove -ffast-math or -Ofast."
#endif

#define TW_VERSION "0.1.0"

/** The number of elements of an array. */
#define TW_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/** Fills a table in a description from an array: `.scenes = TW_TABLE(scenes)`. */
#define TW_TABLE(array) \
    { (array), TW_COUNT(array) }

TW_BEGIN_DECLS

typedef struct tw_sim tw_sim;
typedef struct tw_gfx tw_gfx;
typedef struct tw_game tw_game;

/** The hash of a name or path, which is how state refers to one. Zero is none. */
typedef uint32_t tw_id;

/** The same on every platform and in every release. Zero only for NULL. */
tw_id tw_id_of(const char *name);

/** Why a call failed, in a sentence fit to show. A call that takes one also accepts NULL. */
typedef struct tw_error {
    char message[512];
} tw_error;

/** Sets the message and returns false, so that a function can end with `return tw_fail(...)`. */
bool tw_fail(tw_error *error, const char *format, ...) TW_PRINTF(2, 3);

TW_END_DECLS

#endif
