#include "queries/search.h"

#include <stdio.h>

#include <tickwell/memory.h>

#include "queries/scout.h"

/* The past is read in *stretches*, each forwards. A search forwards has one, to the end of the run. One
 * backwards has one for each snapshot, the latest first. */
struct tw_search {
    tw_scout scout;
    char text[TW_MAX_QUERY_TEXT];
    tw_condition *condition;
    uint32_t from;
    bool backwards;
    bool is_path; /* It looks for a change. */

    tw_search_status status;
    uint32_t first, last; /* Of the stretch. */
    uint32_t next;        /* The tick to look at. */
    uint64_t value;       /* At the tick before that. */
    uint32_t match;       /* The stretch's latest so far, or zero. */
    bool is_checking;     /* Whether the present code is true to the snapshot that follows the match. */
};

static void finish(tw_search *search, tw_search_state state, uint32_t tick) {
    search->status = (tw_search_status){state, tick, 1};
}

static void begin_stretch_before(tw_search *search, uint32_t last) {
    const tw_snapshots *snapshots = search->scout.rewinder->run->snapshots;
    const tw_stored_snapshot *snapshot = last > 0 ? tw_snapshots_find(snapshots, last - 1) : NULL;
    if (snapshot == NULL) {
        finish(search, TW_SEARCH_NOT_FOUND, 0);
        return;
    }
    search->first = search->next = snapshot->tick;
    search->last = last;
}

static void begin(tw_search *search) {
    const uint32_t reach = tw_scout_reach(&search->scout);
    search->status = (tw_search_status){TW_SEARCH_RUNNING};
    search->match = 0;
    search->is_checking = false;
    if (search->backwards) {
        begin_stretch_before(search, search->from > reach ? reach : search->from - (search->from > 0));
    } else {
        search->first = search->next = search->from;
    }
}

tw_search *tw_search_start(tw_rewinder *rewinder, const char *text, bool is_condition, uint32_t from,
                           bool backwards, tw_query_error *error) {
    tw_condition *condition = tw_condition_create(rewinder->run->sim, text, error);
    tw_search *search = condition != NULL ? tw_alloc(sizeof *search) : NULL;
    if (search == NULL) {
        if (condition != NULL && error != NULL) {
            *error = (tw_query_error){.error = {"not enough memory to search"}};
        }
        tw_condition_destroy(condition);
        return NULL;
    }
    *search = (tw_search){{rewinder}, .condition = condition, .from = from, .backwards = backwards};
    search->is_path = !is_condition && tw_condition_is_path(condition);
    snprintf(search->text, sizeof search->text, "%s", text);
    tw_scout_catch_up(&search->scout);
    begin(search);
    return search;
}

void tw_search_destroy(tw_search *search) {
    if (search != NULL) {
        tw_scout_dismiss(&search->scout);
        tw_condition_destroy(search->condition);
        tw_free(search, sizeof *search);
    }
}

static void accept_match(tw_search *search) {
    const tw_rewinder *rewinder = search->scout.rewinder;
    if (rewinder->reloaded && search->match <= rewinder->settled) {
        search->is_checking = true;
        search->first = search->next = search->match - 1;
    } else {
        finish(search, TW_SEARCH_FOUND, search->match);
    }
}

static void check_match(tw_search *search, uint32_t tick) {
    const tw_scout *scout = &search->scout;
    if (tick > search->first && (scout->met_snapshot || tick >= scout->rewinder->settled)) {
        finish(search, TW_SEARCH_FOUND, search->match);
        search->status.is_approximate = !scout->met_snapshot || scout->had_drifted;
    }
}

static void look(tw_search *search, uint32_t tick) {
    const tw_sim *sim = search->scout.run.sim;
    const bool is_path = search->is_path;
    const uint64_t value =
        is_path ? tw_condition_hash(search->condition, sim) : tw_condition_holds(search->condition, sim);
    if (tw_condition_has_given_up(search->condition)) {
        finish(search, TW_SEARCH_TOO_WIDE, tick);
        return;
    }
    if (tick > search->first && value != search->value && (is_path || value != 0)) {
        search->match = tick;
    }
    search->value = value;
    const bool is_over = search->backwards && tick == search->last;
    if (search->match != 0 && (is_over || !search->backwards)) {
        accept_match(search);
    } else if (is_over) {
        begin_stretch_before(search, search->first);
    }
}

static void stop_at_obstacle(tw_search *search, tw_scouting obstacle) {
    if (search->is_checking) {
        finish(search, TW_SEARCH_FOUND, search->match);
        search->status.is_approximate = true;
    } else if (obstacle == TW_SCOUT_CRASHED) {
        finish(search, TW_SEARCH_CRASHED, search->scout.crash_tick - 1);
    } else {
        finish(search, TW_SEARCH_FAILED, search->next);
    }
}

static void follow_run(tw_search *search) {
    const tw_rewinder *rewinder = search->scout.rewinder;
    const bool has_new_code = search->scout.swaps != rewinder->swaps;
    const uint32_t revised = tw_scout_catch_up(&search->scout);
    /* An enum's constants may have other values now. */
    tw_condition *renewed = has_new_code ? tw_condition_create(rewinder->run->sim, search->text, NULL) : NULL;
    if (renewed != NULL) {
        tw_condition_destroy(search->condition);
        search->condition = renewed;
    }
    if (has_new_code || revised <= search->next || (search->backwards && revised < search->from)) {
        begin(search);
    }
}

tw_search_status tw_search_work(tw_search *search, uint64_t deadline) {
    if (search->status.state == TW_SEARCH_RUNNING) {
        follow_run(search);
    }
    const uint32_t reach = tw_scout_reach(&search->scout);
    for (bool late = false; search->status.state == TW_SEARCH_RUNNING && !late; late = tw_is_past(deadline)) {
        if (search->next > reach) {
            const bool crashed = reach < tw_rewinder_length(search->scout.rewinder);
            finish(search, crashed ? TW_SEARCH_CRASHED : TW_SEARCH_NOT_FOUND, reach);
            break;
        }
        const tw_scouting scouting = tw_scout_go_to(&search->scout, search->next, deadline);
        if (scouting == TW_SCOUT_THERE) {
            (search->is_checking ? check_match : look)(search, search->next++);
        } else if (scouting != TW_SCOUT_UNDER_WAY) {
            stop_at_obstacle(search, scouting);
        }
    }
    if (search->status.state != TW_SEARCH_RUNNING) {
        tw_scout_dismiss(&search->scout);
    } else if (!search->is_checking) {
        const uint32_t passed = search->backwards ? search->from - search->last : 0;
        const uint32_t whole = search->backwards ? search->from : reach - search->from;
        search->status.progress = (float)(passed + search->next - search->first) / ((float)whole + 1);
    }
    return search->status;
}
