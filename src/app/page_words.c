#include "app/app.h"
#include "language/catalog.h"
#include "language/language.h"

typedef struct Reader {
    const tw_sim *sim;
    const char *language;
} Reader;

static const char *translate(void *user, const char *key) {
    const Reader *reader = user;
    return tw_translate(reader->sim, reader->language, key);
}

void tw_app_translate_page(tw_app *app) {
    const tw_sim *sim = tw_app_sim(app);
    if (app->backend->translate_page == NULL || app->failed || tw_tables_of(sim).calls == NULL) {
        return;
    }
    /* Ids, since a text would be kept until a tick or a picture, and a hidden page has neither. */
    const tw_id id = tw_machine_language_id(sim);
    if (!app->is_page_translated || id != app->page_language) {
        Reader reader = {sim, tw_machine_language(sim)};
        const bool is_right_to_left = tw_language_direction(reader.language) == TW_RIGHT_TO_LEFT;
        app->backend->translate_page(app->backend,
                                     &(tw_translator){reader.language, is_right_to_left, translate, &reader});
        app->is_page_translated = true;
        app->page_language = id;
    }
}
