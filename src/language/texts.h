/* Memory for the texts that language.h returns, which last until the next tick or picture begins. */
#ifndef TW_LANGUAGE_TEXTS_H
#define TW_LANGUAGE_TEXTS_H

#include "base/phrase.h"
#include "data/phrases.h"
#include "data/view.h"

static inline tw_phrases *tw_phrases_of(const tw_sim *sim) {
    return tw_sim_view_of(sim)->phrases;
}

/* NULL, with a warning, if there is no room. */
char *tw_lend_copy(const tw_sim *sim, tw_chars text);

#endif
