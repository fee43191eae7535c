/* What a game keeps between runs: values under keys of its own choosing.
 *
 *     int64_t best = tw_saved_int(sim, "best", 0);
 *     if (score > best) tw_save_int(sim, "best", score);
 *
 * The player's save is there from `start` on. The game works on a copy, which is recorded and rewinds. Each
 * key that a tick writes also goes to the file, within a second and safely, and a rewind takes nothing out of
 * that. All that one tick saves is written together. */
#ifndef TICKWELL_SAVE_H
#define TICKWELL_SAVE_H

#include <tickwell/core.h>

TW_BEGIN_DECLS

#define TW_MAX_SAVE_KEY 255 /**< Bytes. */

/* Each returns false, and changes nothing, if the save would pass 64 MiB. */
bool tw_save_int(tw_sim *sim, const char *key, int64_t value);
bool tw_save_float(tw_sim *sim, const char *key, float value);
bool tw_save_text(tw_sim *sim, const char *key, const char *text);
/** For arrays of fixed-width numbers. Don't save a struct that a later version might change. */
bool tw_save_bytes(tw_sim *sim, const char *key, const void *bytes, uint32_t size);
void tw_save_remove(tw_sim *sim, const char *key);
/** In a match, what is saved stays in the match, but for the game's `room_keys`. This also writes a key that
 * has been saved to one player's own file, on their machine. Alone it changes nothing. */
void tw_save_for_player(tw_sim *sim, int player, const char *key);

/* Each returns `fallback` if the key is missing. Whole numbers and floats convert to each other; any other
 * kind of value counts as missing. */
int64_t tw_saved_int(const tw_sim *sim, const char *key, int64_t fallback);
float tw_saved_float(const tw_sim *sim, const char *key, float fallback);
/** The text lasts until the save next changes, or the callback returns. */
const char *tw_saved_text(const tw_sim *sim, const char *key, const char *fallback);
/** Copies at most `capacity` bytes, and returns how many are saved: zero if the key is missing. */
uint32_t tw_saved_bytes(const tw_sim *sim, const char *key, void *bytes, uint32_t capacity);

/** The `save_version` of the game that wrote the loaded save, or this game's if there was none. When it is
 * older, rewrite the keys whose meaning has changed in `start`. */
uint32_t tw_saved_version(const tw_sim *sim);

TW_END_DECLS

#endif
