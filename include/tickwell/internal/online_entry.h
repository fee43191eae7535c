/* What TW_ONLINE names, and so what brings the networking into a program. */
#ifndef TICKWELL_INTERNAL_ONLINE_ENTRY_H
#define TICKWELL_INTERNAL_ONLINE_ENTRY_H

#include <tickwell/core.h>

TW_BEGIN_DECLS

const struct tw_online_hooks *tw_internal_online_hooks(void);

TW_END_DECLS

#endif
