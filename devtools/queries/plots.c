#include "queries/plots.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include <tickwell/memory.h>

#include "base/doubles.h"
#include "queries/condition.h"
#include "queries/scout.h"
#include "sim/fields/node.h"

/* The scout fills so many buckets in a row before it goes further back, since each start costs a seek. */
enum { BUCKETS_PER_STRETCH = 32 };

/* Zeroed, it is empty. */
typedef struct Bucket {
    tw_plot_span span;
    uint32_t filled; /* How many of its first ticks are in it. Sampling one again does no harm. */
    uint32_t end;    /* After the last tick that is. */
} Bucket;

typedef struct Plot {
    char path[TW_MAX_QUERY_TEXT];
    Bucket buckets[TW_PLOT_BUCKETS];
} Plot;

struct tw_plots {
    tw_scout scout;
    Plot *plots[TW_MAX_PLOTS];
    int count;
    uint32_t first, last;
    uint32_t width;     /* Of a bucket, in ticks. It doubles as the run grows. */
    uint32_t next, end; /* The ticks that are left of the scout's stretch. */
    uint32_t revisions;
};

static void join(tw_plot_span *span, tw_plot_span other) {
    if (other.has_values) {
        span->least = span->has_values && span->least < other.least ? span->least : other.least;
        span->greatest =
            span->has_values && span->greatest > other.greatest ? span->greatest : other.greatest;
        span->has_values = true;
    }
}

static void widen(tw_plots *plots) {
    for (int i = 0; i < plots->count; i++) {
        Bucket *buckets = plots->plots[i]->buckets;
        for (size_t at = 0; at < TW_PLOT_BUCKETS; at += 2) {
            Bucket both = buckets[at];
            join(&both.span, buckets[at + 1].span);
            both.filled += both.filled == plots->width ? buckets[at + 1].filled : 0;
            both.end = buckets[at + 1].end > both.end ? buckets[at + 1].end : both.end;
            buckets[at / 2] = both;
        }
        memset(buckets + TW_PLOT_BUCKETS / 2, 0, TW_PLOT_BUCKETS / 2 * sizeof *buckets);
    }
    plots->width *= 2;
}

/* Makes room for it. */
static uint32_t bucket_of(tw_plots *plots, uint32_t tick) {
    while ((tick - plots->first) / plots->width >= TW_PLOT_BUCKETS) {
        widen(plots);
    }
    return (tick - plots->first) / plots->width;
}

static uint32_t start_of(const tw_plots *plots, uint32_t bucket) {
    return plots->first + bucket * plots->width;
}

static tw_plot_span value_in(const tw_sim *sim, const char *path) {
    tw_node node;
    double number = 0;
    const bool has = tw_node_find(sim, path, &node, NULL) && tw_node_number(sim, &node, &number);
    return (tw_plot_span){has && tw_is_finite(number), number, number};
}

/* With no `sim`, the tick counts as one at which no field exists. */
static void sample(tw_plots *plots, const tw_sim *sim, uint32_t tick) {
    if (tick < plots->first || tick > plots->last) {
        return;
    }
    const uint32_t at = bucket_of(plots, tick);
    for (int i = 0; i < plots->count; i++) {
        Bucket *bucket = &plots->plots[i]->buckets[at];
        const uint32_t wanted = start_of(plots, at) + bucket->filled;
        if (tick >= wanted) {
            join(&bucket->span, sim != NULL ? value_in(sim, plots->plots[i]->path) : (tw_plot_span){0});
            bucket->filled += tick == wanted;
            bucket->end = tick >= bucket->end ? tick + 1 : bucket->end;
        }
    }
}

static void forget_what_is_revised(tw_plots *plots) {
    const uint32_t revised = tw_rewinder_revised_since(plots->scout.rewinder, &plots->revisions);
    if (revised == UINT32_MAX) {
        return;
    }
    const uint32_t first = revised > plots->first ? (revised - plots->first) / plots->width : 0;
    for (int i = 0; i < plots->count; i++) {
        for (uint32_t at = first; at < TW_PLOT_BUCKETS; at++) {
            if (plots->plots[i]->buckets[at].end > revised) {
                plots->plots[i]->buckets[at] = (Bucket){0};
            }
        }
    }
    plots->end = plots->end <= revised ? plots->end : 0;
}

/* A tick is sampled only as the run leaves it, since until then it may be edited. */
static void follow_tick(void *user) {
    tw_plots *plots = user;
    const tw_game_run *run = plots->scout.rewinder->run;
    forget_what_is_revised(plots);
    sample(plots, run->sim, run->tick);
}

tw_plots *tw_plots_create(tw_rewinder *rewinder) {
    tw_plots *plots = tw_alloc(sizeof *plots);
    if (plots != NULL) {
        *plots = (tw_plots){{rewinder}, .last = UINT32_MAX, .width = 1, .revisions = rewinder->revisions};
        rewinder->before_tick = follow_tick;
        rewinder->user = plots;
    }
    return plots;
}

void tw_plots_destroy(tw_plots *plots) {
    if (plots == NULL) {
        return;
    }
    plots->scout.rewinder->before_tick = NULL;
    tw_scout_dismiss(&plots->scout);
    for (int i = 0; i < plots->count; i++) {
        tw_free(plots->plots[i], sizeof(Plot));
    }
    tw_free(plots, sizeof *plots);
}

static int index_of(const tw_plots *plots, const char *path) {
    int i = plots->count - 1;
    while (i >= 0 && strcmp(plots->plots[i]->path, path) != 0) {
        i--;
    }
    return i;
}

bool tw_plots_add(tw_plots *plots, const char *path, tw_error *error) {
    if (index_of(plots, path) >= 0) {
        return true;
    }
    if (plots->count == TW_MAX_PLOTS) {
        return tw_fail(error, "at most %d fields can be plotted", TW_MAX_PLOTS);
    }
    if (strlen(path) >= TW_MAX_QUERY_TEXT) {
        return tw_fail(error, "a plotted path can have at most %d bytes", TW_MAX_QUERY_TEXT - 1);
    }
    const tw_sim *sim = plots->scout.rewinder->run->sim;
    tw_node node;
    double number;
    if (tw_node_find(sim, path, &node, NULL) && !tw_node_number(sim, &node, &number)) {
        return tw_fail(error, "%s can't be plotted; only a number, a bool, an enum or a container can", path);
    }
    Plot *plot = tw_alloc(sizeof *plot);
    if (plot == NULL) {
        return tw_fail(error, "not enough memory to plot %s", path);
    }
    snprintf(plot->path, sizeof plot->path, "%s", path);
    plots->plots[plots->count++] = plot;
    plots->end = 0;
    return true;
}

void tw_plots_remove(tw_plots *plots, const char *path) {
    const int i = index_of(plots, path);
    if (i >= 0) {
        tw_free(plots->plots[i], sizeof(Plot));
        plots->plots[i] = plots->plots[--plots->count];
    }
}

void tw_plots_cover(tw_plots *plots, uint32_t first, uint32_t last) {
    if (first == plots->first && last == plots->last) {
        return;
    }
    for (int i = 0; i < plots->count; i++) {
        memset(plots->plots[i]->buckets, 0, sizeof plots->plots[i]->buckets);
    }
    plots->first = first;
    plots->last = last;
    plots->width = 1;
    plots->end = 0;
}

/* The first of its ticks that some plot lacks. */
static uint32_t first_lacking(const tw_plots *plots, uint32_t bucket) {
    uint32_t filled = plots->width;
    for (int i = 0; i < plots->count; i++) {
        const uint32_t own = plots->plots[i]->buckets[bucket].filled;
        filled = own < filled ? own : filled;
    }
    return start_of(plots, bucket) + filled;
}

/* The latest ticks before `end` that are lacking. False if none is. */
static bool choose_stretch(tw_plots *plots, uint32_t end) {
    int chosen = 0;
    for (uint32_t at = end > plots->first ? bucket_of(plots, end - 1) + 1 : 0;
         at > 0 && chosen < BUCKETS_PER_STRETCH; at--) {
        const uint32_t bucket_end = start_of(plots, at) < end ? start_of(plots, at) : end;
        const uint32_t lacking = first_lacking(plots, at - 1);
        if (lacking < bucket_end) {
            plots->end = chosen++ == 0 ? bucket_end : plots->end;
            plots->next = lacking;
        } else if (chosen > 0) {
            break;
        }
    }
    return chosen > 0;
}

bool tw_plots_work(tw_plots *plots, uint64_t deadline) {
    tw_scout *scout = &plots->scout;
    forget_what_is_revised(plots);
    tw_scout_catch_up(scout);
    const uint32_t reach = tw_scout_reach(scout);
    const uint32_t last = reach < plots->last ? reach : plots->last;
    /* tw_plots_read has the present tick from the run itself. */
    const uint32_t end = last + (scout->rewinder->run->tick != last);
    plots->end = plots->end <= end ? plots->end : 0;
    while (plots->next < plots->end || choose_stretch(plots, end)) {
        const tw_scouting scouting = tw_scout_go_to(scout, plots->next, deadline);
        if (scouting != TW_SCOUT_UNDER_WAY) {
            sample(plots, scouting == TW_SCOUT_THERE ? scout->run.sim : NULL, plots->next++);
        }
        if (tw_is_past(deadline)) {
            return true;
        }
    }
    tw_scout_dismiss(scout);
    return false;
}

tw_plot_span tw_plots_read(const tw_plots *plots, const char *path, uint32_t first, uint32_t last) {
    const int i = index_of(plots, path);
    tw_plot_span span = {0};
    first = first > plots->first ? first : plots->first;
    last = last < plots->last ? last : plots->last;
    if (i < 0 || first > last) {
        return span;
    }
    const uint32_t last_bucket = (last - plots->first) / plots->width;
    for (uint32_t at = (first - plots->first) / plots->width; at <= last_bucket && at < TW_PLOT_BUCKETS;
         at++) {
        join(&span, plots->plots[i]->buckets[at].span);
    }
    const tw_game_run *run = plots->scout.rewinder->run;
    if (run->tick >= first && run->tick <= last && !run->torn) {
        join(&span, value_in(run->sim, path));
    }
    return span;
}
