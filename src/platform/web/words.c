/* The words of page.html and its scripts, here so that `tickwell check` finds them. */
#include "platform/web/web.h"

#include <tickwell/language.h>

static const char *const keys[] = {
    TW_TRANSLATABLE("Click or press any key to play"),
    TW_TRANSLATABLE("Tap to play"),
    TW_TRANSLATABLE("Thanks for playing"),
    TW_TRANSLATABLE("The game can't go on."),
    TW_TRANSLATABLE("Start again"),
    TW_TRANSLATABLE("Download recording"),
    TW_TRANSLATABLE("Download a recording of this run, to send with a bug report"),
    TW_TRANSLATABLE("Recording"),
    TW_TRANSLATABLE("Fullscreen"),
    TW_TRANSLATABLE("Fullscreen (F11 or Alt+Enter)"),
    TW_TRANSLATABLE("Shift+Tab shows these in play"),
    TW_TRANSLATABLE("Own tab"),
    TW_TRANSLATABLE("Open in its own tab"),
    TW_TRANSLATABLE("Open the game in its own tab"),
    TW_TRANSLATABLE("Progress is kept only in the game's own tab"),
    TW_TRANSLATABLE("Your progress here is lost when this browser closes."),
    TW_TRANSLATABLE("This browser won't keep your progress:"),
    TW_TRANSLATABLE("Send this link:"),
    TW_TRANSLATABLE("Dismiss"),
    TW_TRANSLATABLE("Text field"),
};

void tw_web_translate_page(tw_backend *backend, const tw_translator *translator) {
    (void)backend;
    for (int i = 0; i < TW_COUNT(keys); i++) {
        tw_js_set_words(keys[i], translator->translate(translator->user, keys[i]));
    }
    tw_js_show_words(translator->language, translator->right_to_left);
}
