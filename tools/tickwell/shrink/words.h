#ifndef TW_TOOLS_SHRINK_WORDS_H
#define TW_TOOLS_SHRINK_WORDS_H

#include "input.h"

/* Prints a line for each step, such as "tick 31: press jump", but for what the game started with. */
void tw_input_list_print(const tw_input_list *list, const tw_game_account *game);

#endif
