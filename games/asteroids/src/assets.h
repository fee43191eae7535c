/* Every file of the game, by name. */
#ifndef ASSETS_H
#define ASSETS_H

#include <tickwell/tickwell.h>

#define FONT "shard_sans.ttf"
#define PARTICLES "sprites/particles.png"
#define SHOCK_WAVE "sprites/shock_wave.png"
#define SELECT_SOUND "sounds/select.wav"

enum Particle { GLOW, SPARK, PUFF, FLARE, SHARD };

enum Asset {
    NO_ASSET = -1,
    SHEET_SHIP,
    SHEET_THRUST,
    SHEET_BOOST,
    SHEET_SHIELD,
    SHEET_SHOTS,
    SHEET_ROCKS,
    SHEET_PEBBLES,
    SHEET_SAUCER,
    SHEET_POWER_UPS,
    SHEET_PARTICLES,
    SHEET_SHOCK_WAVE,
    SHEET_WALL,
    SHEET_PYLON,
    SHEET_NEBULA,
    SHEET_PLANET,
    SHEET_LOGO,
    SHEET_PANEL,
    SHEET_RADAR,
    SHEET_RETICLE,
    TYPEFACE,
    SOUND_THRUST,
    SOUND_BOOST,
    SOUND_SHOT,
    SOUND_SPLIT,
    SOUND_SHATTER,
    SOUND_EXPLOSION,
    SOUND_SHIELD,
    SOUND_SAUCER,
    SOUND_SAUCER_SHOT,
    SOUND_POWER_UP,
    SOUND_CLEARED,
    SOUND_COUNT,
    SOUND_WARP,
    SOUND_SELECT,
    SOUND_GAME_OVER,
    MUSIC_MENU,
    MUSIC_FIELD,
    ASSET_COUNT
};

extern const tw_asset ASSETS[ASSET_COUNT];

#endif
