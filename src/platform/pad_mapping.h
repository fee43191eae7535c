/* Turns a device's numbered buttons, axes and hats into a standard pad, by the one-line mappings of SDL and
 * its community database: `GUID,Name,a:b0,leftx:a0,dpup:h0.1,platform:Linux,`. No system is called. */
#ifndef TW_PLATFORM_PAD_MAPPING_H
#define TW_PLATFORM_PAD_MAPPING_H

#include "platform/pads.h"

#define TW_RAW_BUTTONS 256
#define TW_RAW_AXES 64
#define TW_RAW_HATS 4
#define TW_MAX_PAD_BINDINGS 48

enum { TW_HAT_UP = 1, TW_HAT_RIGHT = 2, TW_HAT_DOWN = 4, TW_HAT_LEFT = 8 };

typedef struct tw_raw_pad {
    bool buttons[TW_RAW_BUTTONS];
    float axes[TW_RAW_AXES]; /* -1 to 1. */
    uint8_t hats[TW_RAW_HATS];
} tw_raw_pad;

typedef struct tw_pad_binding {
    char source; /* 'b', 'a' or 'h'. */
    int index;
    int hat_mask;
    int source_half, target_half; /* -1 or 1 for half of an axis; 0 for all of it. */
    bool inverted;
    tw_control button; /* None if the target is `axis`. */
    tw_axis axis;
} tw_pad_binding;

typedef struct tw_pad_mapping {
    tw_pad_binding bindings[TW_MAX_PAD_BINDINGS];
    int count;
} tw_pad_mapping;

typedef struct tw_pad_identity {
    uint16_t bus, vendor, product, version;
    char name[128];
} tw_pad_identity;

typedef enum tw_pad_match { TW_PAD_NO_MATCH, TW_PAD_OTHER_VERSION, TW_PAD_EXACT_MATCH } tw_pad_match;

/* Adds the fields of one line, such as "a:b0,leftx:a0". Those for things that a standard pad lacks are
 * skipped. */
bool tw_pad_mapping_parse(const char *fields, tw_pad_mapping *mapping, tw_error *error);
/* Fills `mapping` from the line of `text` that suits the device best, and of equals the last. A faulty line
 * for the device is passed over, and `error` names `source` and the line; otherwise `error` is left alone. */
tw_pad_match tw_pad_mapping_find(const char *text, const char *source, const char *platform,
                                 const tw_pad_identity *device, tw_pad_mapping *mapping, tw_error *error);
tw_pad_state tw_pad_mapping_apply(const tw_pad_mapping *mapping, const tw_raw_pad *raw);

#endif
