#include "scores.h"

static const char *const SCORE_KEYS[HIGH_SCORES] = {"score 1", "score 2", "score 3", "score 4", "score 5"};
static const char *const LEVEL_KEYS[HIGH_SCORES] = {"level 1", "level 2", "level 3", "level 4", "level 5"};

HighScore high_score(const tw_sim *sim, int place) {
    return (HighScore){(int32_t)tw_saved_int(sim, SCORE_KEYS[place], 0),
                       (int32_t)tw_saved_int(sim, LEVEL_KEYS[place], 0)};
}

/* Each that is beaten moves down a place. */
void enter_high_score(tw_sim *sim, HighScore entry) {
    bool placed = false;
    for (int place = 0; place < HIGH_SCORES && entry.score > 0; place++) {
        const HighScore holder = high_score(sim, place);
        placed = placed || entry.score > holder.score;
        if (placed) {
            tw_save_int(sim, SCORE_KEYS[place], entry.score);
            tw_save_int(sim, LEVEL_KEYS[place], entry.level);
            entry = holder;
        }
    }
}
