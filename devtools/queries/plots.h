/* The values of a few fields over the run, for drawing along the track. Ticks that are played are sampled as
 * they go by, and a scout fills in the rest, the latest first. Neighbouring ticks share a bucket, which keeps
 * their least and greatest value, so memory is fixed and no spike is lost. */
#ifndef TW_QUERIES_PLOTS_H
#define TW_QUERIES_PLOTS_H

#include "timeline/rewinder.h"

enum { TW_MAX_PLOTS = 8, TW_PLOT_BUCKETS = 2048 };

typedef struct tw_plots tw_plots;

/* A rewinder has at most one, which must be destroyed before it. NULL if memory is short. */
tw_plots *tw_plots_create(tw_rewinder *rewinder);
void tw_plots_destroy(tw_plots *plots);

/* Of whatever tw_node_number takes. Adding a path twice changes nothing. */
bool tw_plots_add(tw_plots *plots, const char *path, tw_error *error);
void tw_plots_remove(tw_plots *plots, const char *path);
/* Spends the buckets on these ticks alone. At first they are zero and UINT32_MAX, which is the whole run
 * however long it grows. */
void tw_plots_cover(tw_plots *plots, uint32_t first, uint32_t last);

/* Once a frame, before any is read, and not during a seek. It works until tw_os_now passes `deadline`, and
 * returns true if there is more to do. What an edit, a reload or taking over has outdated is sampled again.
 */
bool tw_plots_work(tw_plots *plots, uint64_t deadline);

typedef struct tw_plot_span {
    bool has_values; /* False where the field did not exist, or nothing has been sampled yet. */
    double least, greatest;
} tw_plot_span;

/* Over the buckets that have any of the ticks from `first` to `last`: a column of pixels, or for the scale
 * the whole run. */
tw_plot_span tw_plots_read(const tw_plots *plots, const char *path, uint32_t first, uint32_t last);

#endif
