/* The list that chooses among a game's languages. */
#include <string.h>

#include <tickwell/options.h>

#include "listing.h"

bool tw_ui_language(tw_ui ui, const char *label, const tw_widget_desc *desc) {
    int32_t count = 0;
    int32_t index = 0; /* Zero follows the system. */
    for (const char *tag; (tag = tw_language_at(ui.sim, count)) != NULL; count++) {
        index = strcmp(tag, tw_option_text(ui.sim, "language")) == 0 ? count + 1 : index;
    }
    if (count < 2) {
        return false;
    }
    tw_ui_widget list = tw_ui_describe(ui, TW_UI_LIST, label, desc);
    const int32_t step = tw_ui_list_step(ui, &list);
    index = (index + step + count + 1) % (count + 1);
    const char *tag = index > 0 ? tw_language_at(ui.sim, index - 1) : "auto";
    list.texts.choices =
        index > 0 ? tw_verbatim(ui.sim, "%s", tw_language_name(ui.sim, tag)) : TW_TRANSLATABLE("Automatic");
    tw_ui_add(ui, &list);
    return step != 0 && tw_set_option_text(ui.sim, "language", tag);
}
