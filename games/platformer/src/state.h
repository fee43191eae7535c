/* The whole state: the world, and how it is shown. */
#ifndef FOXFIRE_STATE_H
#define FOXFIRE_STATE_H

#include "assets.h"

typedef struct {
    tw_rig rig;
    tw_vec2
        focus; /* What the camera follows: ahead of the fox, and level with the ground it last stood on. */
    float lead, floor;
    float squash; /* The fox is wider above zero, and taller below. */
    tw_animation fox;
    int32_t since_return;
    TW_PARTICLES(256) particles;
} Stage;

typedef struct {
    World world;
    Stage stage;
    tw_menu menu; /* Of the title. */
    int32_t chosen_level;
    int32_t beat_best_time;
} State;

/* effects.c */
void start_stage(tw_sim *sim, State *state);
void update_stage(tw_sim *sim, State *state);
void draw_particles(tw_gfx *gfx, const Stage *stage);

/* draw_world.c */
void draw_world(tw_gfx *gfx);
void draw_icon(tw_gfx *gfx, enum Icon icon, float x, float y);

/* draw_screens.c */
extern const tw_menu_style_desc TITLE_STYLE, MENU_STYLE, LEVELS_STYLE;
void draw_title(tw_gfx *gfx);
void draw_levels(tw_gfx *gfx);
void draw_play(tw_gfx *gfx);
void draw_result(tw_gfx *gfx);
void draw_ending(tw_gfx *gfx);

/* progress.c */
/* The slot of a level that was left part way. It lasts until that level is finished, or another is begun. */
#define SUSPENDED "suspended"

typedef struct {
    int32_t gems, time; /* The best of each. The time is zero until the level is finished. */
} Record;

const char *level_title(const tw_sim *sim, int level);
Record saved_record(const tw_sim *sim, int level);
/* The first level that is not finished, or the last. */
int furthest_level(const tw_sim *sim);
/* Returns whether it beat an earlier time. */
bool save_result(tw_sim *sim, const World *world);
/* After a slot is loaded, since the engine can't know which of the game's numbers index a table. */
void keep_within_tables(State *state);

#endif
