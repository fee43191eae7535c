/* Reads the tw_game that TW_GAME compiled into a program, from the program's file. Nothing is run, since it
 * may be for another machine. */
#ifndef TW_TOOLS_COMPILED_GAME_H
#define TW_TOOLS_COMPILED_GAME_H

#include "base/buffer.h"

/* `file` is 64-bit ELF, 64-bit PE or WebAssembly. Appends the game's title, if it has a game with one. */
void tw_compiled_game_title(const tw_buffer *file, tw_buffer *title);

typedef struct tw_compiled_online {
    bool is_online;
    tw_buffer relays; /* The text of its .relays. */
} tw_compiled_online;

/* What it has of TW_ONLINE. The caller frees `relays`. */
tw_compiled_online tw_compiled_game_online(const tw_buffer *file);

#endif
