/* For the comparisons in test_references.py.
 *
 *     translate ASSETS LANGUAGE < LINES    Each is a count, a tab and a phrase. Prints a translation for
 * each. translate                            Lists the languages that the engine knows. */
#include <stdio.h>
#include <stdlib.h>

#include <tickwell/tickwell.h>

#include "base/known_languages.h"

int main(int argc, char **argv) {
    const tw_known_language *known;
    for (int i = 0; argc < 3 && (known = tw_known_language_at(i)) != NULL; i++) {
        puts(known->tag);
    }
    tw_sim *sim = argc == 3 ? tw_sim_create_with_assets(&(tw_game){0}, 0, argv[1], NULL) : NULL;
    for (char line[1024], *key; sim != NULL && fgets(line, sizeof line, stdin) != NULL; tw_sim_step(sim)) {
        line[strcspn(line, "\n")] = '\0';
        const int64_t count = strtoll(line, &key, 10);
        puts(tw_translate(sim, argv[2], TW_PHRASE(sim, key + 1, TW_COUNT_ARG("unshown", count))));
    }
    tw_sim_destroy(sim);
    return 0;
}
