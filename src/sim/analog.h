/* The controls that are one direction of a stick, or a trigger, and how far they must go to count as held. */
#ifndef TW_SIM_ANALOG_H
#define TW_SIM_ANALOG_H

#include <tickwell/controls.h>
#include <tickwell/math.h>

/* A gap between the two keeps a stick that rests near the threshold from chattering. */
#define TW_PRESS_AT 0.5f
#define TW_RELEASE_AT 0.4f
#define TW_TRIGGER_DEAD_ZONE 0.05f

static const struct {
    tw_control control;
    tw_axis axis;
    float direction;
} tw_axis_buttons[] = {
    {TW_PAD_LEFT_TRIGGER, TW_AXIS_LEFT_TRIGGER, 1}, {TW_PAD_RIGHT_TRIGGER, TW_AXIS_RIGHT_TRIGGER, 1},
    {TW_PAD_STICK_UP, TW_AXIS_LEFT_Y, -1},          {TW_PAD_STICK_DOWN, TW_AXIS_LEFT_Y, 1},
    {TW_PAD_STICK_LEFT, TW_AXIS_LEFT_X, -1},        {TW_PAD_STICK_RIGHT, TW_AXIS_LEFT_X, 1},
    {TW_PAD_AIM_UP, TW_AXIS_RIGHT_Y, -1},           {TW_PAD_AIM_DOWN, TW_AXIS_RIGHT_Y, 1},
    {TW_PAD_AIM_LEFT, TW_AXIS_RIGHT_X, -1},         {TW_PAD_AIM_RIGHT, TW_AXIS_RIGHT_X, 1},
};

static inline float tw_beyond_dead_zone(float amount, float dead_zone) {
    return tw_clamp((amount - dead_zone) / (1 - dead_zone), 0, 1);
}

#endif
