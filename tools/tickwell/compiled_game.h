/* Reads the tw_game that TW_GAME compiled into a program, from the program's file. Nothing is run, since it
 * may be for another machine. */
#ifndef TW_TOOLS_COMPILED_GAME_H
#define TW_TOOLS_COMPILED_GAME_H

#include "base/buffer.h"

/* `file` is 64-bit ELF, 64-bit PE or WebAssembly. Appends the game's title, if it has a game with one. */
void tw_compiled_game_title(const tw_buffer *file, tw_buffer *title);

#endif
