/* What internal/defaults.h needs when the game runs: its report of misuse, and the defaults of settings. */
#include <tickwell/internal/defaults.h>

#include <math.h>

#include <tickwell/internal/warnings.h>

void tw_report_unmarked(const char *macro) {
    TW_MISUSE(macro,
              "a description was made without this macro, so it lacks its defaults; write %s(...) in "
              "place of its braces",
              macro);
}

float tw_setting_or(float setting, float otherwise) {
    return setting != 0 ? setting : signbit(setting) ? 0 : otherwise;
}

tw_rect tw_viewport_or(tw_rect viewport, tw_vec2 canvas) {
    const bool is_none = viewport.x == 0 && viewport.y == 0 && viewport.width == 0 && viewport.height == 0;
    return is_none ? (tw_rect){0, 0, canvas.x, canvas.y} : viewport;
}
