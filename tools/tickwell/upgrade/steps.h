/* The edits that CHANGELOG.md asks of a program written for 0.1. Each leaves an upgraded one as it is. */
#ifndef TW_UPGRADE_STEPS_H
#define TW_UPGRADE_STEPS_H

#include "source.h"

/* Renames the descriptions' types, and has their macros make them. */
void tw_upgrade_descriptions(tw_source *source, bool is_cpp);

enum { TW_SETTING_KINDS = 4 };

/* The variables and fields, in any of a game's files, whose type has a setting that a call now sets. */
typedef struct tw_setting_owners {
    tw_buffer names[TW_SETTING_KINDS];  /* With a space after each. */
    tw_buffer others[TW_SETTING_KINDS]; /* Fields of any other type, which may have the same names. */
} tw_setting_owners;

void tw_find_setting_owners(const tw_source *source, tw_setting_owners *owners);
void tw_upgrade_settings(tw_source *source, const tw_setting_owners *owners);

#endif
