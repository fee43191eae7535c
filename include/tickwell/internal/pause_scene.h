/* What the macros of pause.h expand to. No part of the interface. */
#ifndef TICKWELL_INTERNAL_PAUSE_SCENE_H
#define TICKWELL_INTERNAL_PAUSE_SCENE_H

#include <tickwell/menu.h>
#include <tickwell/scene.h>

TW_BEGIN_DECLS

#define TW_MENU_SCENE(scene_name, description, entering)                                       \
    {                                                                                          \
        (scene_name), .enter = (entering), .update = tw_pause_update, .leave = tw_pause_leave, \
                      .draw = tw_pause_draw, .overlay = true, .data = (description),           \
                      .state_size = sizeof(tw_pause_state), .modal = true                      \
    }

typedef struct tw_pause_state {
    tw_menu menu;
    int32_t page, first_page, earlier_focus[2];
    float music_volume;
} tw_pause_state;

void tw_pause_enter(tw_sim *sim);
void tw_pause_enter_options(tw_sim *sim);
void tw_pause_update(tw_sim *sim);
void tw_pause_leave(tw_sim *sim);
void tw_pause_draw(tw_gfx *gfx);

TW_END_DECLS

#endif
