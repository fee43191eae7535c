#include "app/notice.h"

#include <tickwell/language.h>

#define NOT_SAVING TW_TRANSLATABLE("Your progress is not being saved")

static const tw_notice_text words[TW_LOSS_COUNT + 1] = {
    [TW_LOSS_NEWER_SAVE] = {NOT_SAVING, TW_TRANSLATABLE("Your save is from a newer version of this game. It "
                                                        "is safe: play that version to carry on from it.")},
    [TW_LOSS_UNREADABLE_SAVE] =
        {NOT_SAVING,
         TW_TRANSLATABLE(
             "Your save could not be opened, so it has been left as it is. Try starting the game again.")},
    [TW_LOSS_STORAGE_REFUSED] = {NOT_SAVING,
                                 TW_TRANSLATABLE("This browser won't store it. Its storage may be full, or "
                                                 "turned off for this site or in a private window.")},
    [TW_LOSS_SAVE_UNWRITTEN] = {NOT_SAVING,
                                TW_TRANSLATABLE("The save can't be written. The disk may be full, or the "
                                                "game's folder locked. The game keeps trying.")},
    [TW_LOSS_SAVE_FULL] = {TW_TRANSLATABLE("Some of your progress is not being saved"),
                           TW_TRANSLATABLE("The save is full. What is already in it is safe.")},
    [TW_LOSS_FILE_UNWRITTEN] = {TW_TRANSLATABLE("Some of your progress was not saved"),
                                TW_TRANSLATABLE("The game could not write one of its files.")},
    [TW_LOSS_OPTIONS_UNWRITTEN] = {TW_TRANSLATABLE("Your settings are not being saved"),
                                   TW_TRANSLATABLE("They last only until the game is closed.")},
    [TW_LOSS_DAMAGED_SAVE] =
        {TW_TRANSLATABLE("Your save was damaged"),
         TW_TRANSLATABLE("Some progress may be lost. The damaged files are kept in the game's folder.")},
    [TW_LOSS_OTHER_COPY] =
        {TW_TRANSLATABLE("This game is open twice"),
         TW_TRANSLATABLE(
             "What you do here replaces progress that the other copy has saved. Close one of them.")},
    [TW_LOSS_FILE_UNREADABLE] = {TW_TRANSLATABLE("Some of your progress could not be loaded"),
                                 TW_TRANSLATABLE("The game could not read one of its files.")},
    [TW_LOSS_OPTIONS_UNREADABLE] = {TW_TRANSLATABLE("Your settings could not be read"),
                                    TW_TRANSLATABLE("The game is using its usual ones.")},
    [TW_LOSS_COUNT] = {TW_TRANSLATABLE("Saving works again"), ""},
};

static const float warning_seconds = 12;
static const float all_clear_seconds = 3;
/* Time counts only while the player can see the window. */
static const float longest_frame = 0.25f;

static void open_panel(tw_notice *notice, tw_loss subject, const char *cause) {
    notice->panel = &words[subject];
    notice->subject = subject;
    notice->seconds_left = subject == TW_LOSS_COUNT ? all_clear_seconds : warning_seconds;
    snprintf(notice->cause, sizeof notice->cause, "%s", cause);
}

static const char *choose_badge(const tw_losses *losses) {
    for (int loss = 0; loss < TW_FIRST_PAST_LOSS; loss++) {
        if (losses->present[loss]) {
            return loss == TW_LOSS_OPTIONS_UNWRITTEN ? TW_TRANSLATABLE("Settings not saved")
                   : loss >= TW_LOSS_SAVE_FULL       ? TW_TRANSLATABLE("Not all saved")
                                                     : TW_TRANSLATABLE("Not saving");
        }
    }
    return NULL;
}

bool tw_notice_follow(tw_notice *notice, const tw_losses *losses, uint64_t now) {
    const tw_notice_text *panel = notice->panel;
    const char *badge = notice->badge;
    notice->seconds_left -= tw_min((float)(now - notice->last_frame) / 1e9f, longest_frame);
    notice->last_frame = now;
    notice->badge = choose_badge(losses);
    if (notice->seconds_left <= 0 ||
        (notice->subject != TW_LOSS_COUNT && !losses->present[notice->subject])) {
        notice->panel = NULL;
    }
    for (tw_loss loss = 0; loss < TW_LOSS_COUNT; loss++) {
        notice->told[loss] = notice->told[loss] && losses->present[loss];
        if (losses->present[loss] && !notice->told[loss] &&
            (notice->panel == NULL || loss < notice->subject)) {
            if (notice->panel != NULL && notice->subject != TW_LOSS_COUNT) {
                notice->told[notice->subject] = false; /* It gets its turn again. */
            }
            notice->told[loss] = true;
            open_panel(notice, loss, losses->causes[loss]);
        }
    }
    if (badge != NULL && notice->badge == NULL && notice->panel == NULL) {
        open_panel(notice, TW_LOSS_COUNT, "");
    }
    return notice->panel != panel || notice->badge != badge;
}

const tw_notice_text *tw_notice_untold(const tw_notice *notice, const tw_losses *losses) {
    for (int loss = 0; loss < TW_FIRST_PAST_LOSS; loss++) {
        if (losses->present[loss] && !notice->told[loss]) {
            return &words[loss];
        }
    }
    return NULL;
}
