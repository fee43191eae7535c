/* What TW_DROPS names, and so what brings the reading of dropped files into a program. */
#ifndef TICKWELL_INTERNAL_DROP_ENTRY_H
#define TICKWELL_INTERNAL_DROP_ENTRY_H

#include <tickwell/core.h>

TW_BEGIN_DECLS

const struct tw_drop_reader *tw_internal_drop_reader(void);

TW_END_DECLS

#endif
