/* What a tick asks of the world outside it. */
#ifndef TW_SIM_EFFECT_H
#define TW_SIM_EFFECT_H

#include <tickwell/sound.h>

typedef enum tw_effect_kind {
    TW_EFFECT_SOUND,
    TW_EFFECT_RUMBLE,
    TW_EFFECT_CAPTURE,
    TW_EFFECT_ASSIGN_DEVICE
} tw_effect_kind;

typedef struct tw_effect {
    tw_effect_kind kind;
    union {
        struct {
            tw_sound_desc settings; /* Within its ranges. Its path lasts until the next tick begins. */
        } sound;
        struct {
            int player;
            float heavy, light, seconds;
        } rumble;
        bool capture;
        struct {
            int device, player;
        } assign;
    };
} tw_effect;

#endif
