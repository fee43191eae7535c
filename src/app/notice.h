/* Tells the player, over the game's picture, that their progress is not being kept. Each loss gets a panel
 * for some seconds, and a badge in the corner stays for as long as any goes on. It takes no input. */
#ifndef TW_APP_NOTICE_H
#define TW_APP_NOTICE_H

#include "app/painter.h"
#include "local/losses.h"

/* Phrases. */
typedef struct tw_notice_text {
    const char *headline;
    const char *explanation;
} tw_notice_text;

/* Zeroed, it shows nothing. */
typedef struct tw_notice {
    bool told[TW_LOSS_COUNT];
    const tw_notice_text *panel; /* NULL if there is none. */
    tw_loss subject;             /* The panel's; TW_LOSS_COUNT for the news that all is well again. */
    char cause[TW_MAX_LOSS_CAUSE];
    float seconds_left;
    const char *badge;
    uint64_t last_frame;
} tw_notice;

/* Before each frame that is shown, with tw_os_now's time. Returns whether the notice's look has changed. */
bool tw_notice_follow(tw_notice *notice, const tw_losses *losses, uint64_t now);

/* Words for a loss that goes on and has had no panel, or NULL. */
const tw_notice_text *tw_notice_untold(const tw_notice *notice, const tw_losses *losses);

static inline bool tw_notice_shows(const tw_notice *notice) {
    return notice->panel != NULL || notice->badge != NULL;
}

/* `game` has drawn this frame, and gives the language and the font. */
void tw_notice_paint(const tw_notice *notice, const tw_painter *painter, const tw_gfx *game);

#endif
