/* Translation, as the rest of the engine sees it. */
#ifndef TW_LANGUAGE_LANGUAGE_H
#define TW_LANGUAGE_LANGUAGE_H

#include "base/language_tag.h"

/* The key of the row in which a table may say what its language calls itself. */
#define TW_LANGUAGE_NAME_KEY "Language name"

/* The one of the game's languages that this machine's flag, option or system asks for. Between ticks only. */
const char *tw_machine_language(const tw_sim *sim);
/* The same, as input carries it. The source's is zero. */
uint32_t tw_machine_language_id(const tw_sim *sim);

/* A phrase in the words of its keys, for a log. It needs no simulation. */
tw_error tw_phrase_to_text(const char *phrase);

/* Turns "move_left" into "Move left". */
void tw_name_to_key(char *name);

#endif
