/* What TW_LOCAL_UI names, and so what brings a second simulation into a program. */
#ifndef TICKWELL_INTERNAL_LOCAL_UI_ENTRY_H
#define TICKWELL_INTERNAL_LOCAL_UI_ENTRY_H

#include <tickwell/core.h>

TW_BEGIN_DECLS

const struct tw_local_ui_hooks *tw_internal_local_ui_hooks(void);

TW_END_DECLS

#endif
