/* What the macros of game.h, synth.h, event.h, memory.h and debug.h expand to. No part of the interface. */
#ifndef TICKWELL_INTERNAL_MACROS_H
#define TICKWELL_INTERNAL_MACROS_H

#include <tickwell/core.h>

TW_BEGIN_DECLS

#ifdef TW_NO_MAIN
#define TW_MAIN
#else
#define TW_MAIN                                    \
    int main(int argc, char **argv) {              \
        return tw_run(tw_this_game(), argc, argv); \
    }
#endif

/* `tickwell ship` finds a game's description in the linked program by these bytes, to read its title. */
#define TW_GAME_MARK "\177TICKWELL\1GAM"

/* With no folder, so that it says nothing of the author's machine. */
#ifdef __FILE_NAME__
#define TW_FILE_NAME __FILE_NAME__
#else
#define TW_FILE_NAME NULL
#endif

void tw_synth_play(void *untyped_speaker, const tw_sim *sim);

struct tw_event;
const void *tw_payload_of_size(const struct tw_event *event, size_t size);

#if defined(TW_DEBUG) || defined(TW_CHECKED)
#define TW_HERE __FILE__, __LINE__
#else
#define TW_HERE NULL, 0
#endif

void *tw_alloc_at(size_t size, const char *file, int line);
void *tw_resize_at(void *block, size_t size, size_t new_size, const char *file, int line);
void tw_free_at(void *block, size_t size, const char *file, int line);

#ifdef TW_DEBUG
#define TW_DEBUG_ONLY(call) ((void)(call))
#else
#define TW_DEBUG_ONLY(call) ((void)(0 && ((void)(call), 0)))
#endif

void tw_log_line(const char *format, ...) TW_PRINTF(1, 2);
void tw_log_begin(const char *format, ...) TW_PRINTF(1, 2);
void tw_log_end(void);
void tw_assert_failed(const char *function, const char *format, ...) TW_PRINTF(2, 3);

TW_END_DECLS

#endif
