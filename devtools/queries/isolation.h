/* Memory whose pages can be watched. While it is on, what one thread allocates gets whole pages of its own,
 * in order, so that the same work puts each block at the same offset again. */
#ifndef TW_QUERIES_ISOLATION_H
#define TW_QUERIES_ISOLATION_H

#include <tickwell/asset.h>

/* Turns it on for the calling thread, with at least `size` bytes ready before they are handed out. Returns
 * their start, or NULL if memory is short. */
uint8_t *tw_isolation_begin(size_t size);
void tw_isolation_suspend(bool suspended);
/* All that is ready. */
tw_bytes tw_isolated_memory(void);
/* A block that has not been freed by now stays valid. */
void tw_isolation_end(void);

#endif
