/* The field is looked up by its path around every write to a watched page, so it is followed when it moves,
 * comes or goes. The pages are those of the field and of the containers on its path. If it changes or moves
 * unseen, the tick is run once more with the place where it turned up watched from the start, or else with
 * all of the simulation's memory. */
#include "queries/write_log.h"

#include <tickwell/grid.h>

#include "platform/guard.h"
#include "platform/watchpoint.h"
#include "queries/isolation.h"
#include "queries/scout.h"
#include "queries/terms.h"
#include "sim/pulse.h"

/* The last takes a few seconds. It is a count and not a time, so that a busy machine gives the same answer.
 */
enum { MOST_PASSES = 8, MOST_PLACES = 32, MOST_WRITES_SEEN = 60000 };

/* In the isolated memory. */
typedef struct Place {
    size_t offset, size;
} Place;

typedef struct Hunt {
    tw_scout scout;
    const char *path;
    tw_write_log *log;
    uint32_t writes_seen;

    /* Learnt in earlier passes. */
    Place places[MOST_PLACES];
    int place_count;
    size_t memory_size;
    bool watches_all;

    tw_logged_value value;
    bool missed_write;

    /* Of the last look. */
    tw_node node;
    uint64_t hash;
    tw_buffer text;
} Hunt;

static bool is_isolated(const void *bytes, size_t size) {
    const tw_bytes memory = tw_isolated_memory();
    const uintptr_t offset = (uintptr_t)bytes - (uintptr_t)memory.bytes;
    return offset < memory.size && size <= memory.size - offset;
}

static void watch(const void *bytes, size_t size) {
    if (is_isolated(bytes, size)) {
        tw_watch_add(bytes, size);
    }
}

/* A chunk is copied when it is first written, and so is each branch above it. They come from one supply for
 * the whole process, so they are not isolated; but they lie in slabs of many pages. */
static void watch_cell(const tw_sim *sim, const tw_node *grid, int32_t x, int32_t y) {
    const tw_grid_table *table = (const tw_grid_table *)(const void *)sim;
    const uint32_t size = grid->type->item->size;
    tw_grid_head head;
    memcpy(&head, grid->bytes, sizeof head);
    watch(table, sizeof *table);
    watch(table->entries, table->count * sizeof *table->entries);
    const tw_grid_entry *entry = tw_grid_entry_of(sim, &head, size);
    tw_grid_node *node = entry != NULL ? entry->root : NULL;
    while (node != NULL && node->shift != 0) {
        tw_grid_node **child =
            (tw_grid_node **)tw_grid_contents(node) +
            tw_grid_index((uint32_t)x >> node->shift, (uint32_t)y >> node->shift, TW_BRANCH_SHIFT);
        tw_watch_add((const void *)child, sizeof(void *));
        node = *child;
    }
    if (node != NULL) {
        tw_watch_add(tw_grid_cell_in(tw_grid_contents(node), size, x, y), size);
    }
}

/* Of each node on the way, the bytes that say where its items are, and which exist. */
static void watch_path(const Hunt *hunt) {
    const tw_sim *sim = hunt->scout.run.sim;
    tw_node grid = {0};
    for (const char *end = hunt->path; (end = tw_path_step_end(end + (*end == '.'))) != NULL;) {
        char prefix[TW_MAX_QUERY_TEXT];
        snprintf(prefix, sizeof prefix, "%.*s", (int)(end - hunt->path), hunt->path);
        tw_node node, items;
        if (!tw_node_find(sim, prefix, &node, NULL)) {
            return;
        }
        if (node.group == TW_GROUP_NONE && grid.type != NULL) {
            watch_cell(sim, &grid, node.x, node.y);
        }
        if (node.group == TW_GROUP_NONE) {
            grid = node.type->form == TW_FORM_GRID ? node : (tw_node){0};
        }
        if (*end == '\0') {
            watch(node.bytes, node.size);
        } else if (node.group == TW_GROUP_NONE && node.type->form != TW_FORM_PLAIN) {
            watch(node.bytes, tw_node_items(&node, &items) ? (size_t)(items.bytes - node.bytes) : node.size);
        }
    }
}

static void find_field(void *user) {
    Hunt *hunt = user;
    const tw_sim *sim = hunt->scout.run.sim;
    const bool exists = tw_node_find(sim, hunt->path, &hunt->node, NULL);
    hunt->node = exists ? hunt->node : (tw_node){0};
    hunt->hash = exists ? tw_node_hash(sim, &hunt->node) | 1U : 0;
    tw_buffer_clear(&hunt->text);
    if (exists && hunt->hash != hunt->value.hash) {
        tw_node_print(sim, &hunt->node, &hunt->text);
        hunt->log->has_existed = true;
        hunt->log->has_parts = tw_node_is_branch(&hunt->node) || tw_node_is_text(&hunt->node);
    }
}

/* The engine may be half way through changing a container, and then a look may crash. It counts as none. */
static bool look(Hunt *hunt) {
    tw_fault fault;
    return tw_guard_call(find_field, hunt, &fault);
}

/* NULL if the value is as it was. */
static tw_logged_write *log_change(Hunt *hunt) {
    if (hunt->hash == hunt->value.hash) {
        return NULL;
    }
    tw_logged_write *write = &hunt->log->writes[hunt->log->count++ % TW_LOGGED_WRITES];
    *write = (tw_logged_write){hunt->value, .is_edit = !hunt->scout.run.torn};
    hunt->value.hash = hunt->hash;
    snprintf(hunt->value.text, sizeof hunt->value.text, "%s",
             hunt->hash != 0 ? tw_buffer_text(&hunt->text) : "nothing");
    write->after = hunt->value;
    return write;
}

static bool is_unwatched(const tw_node *node) {
    return is_isolated(node->bytes, node->size) && !tw_watch_covers(node->bytes, node->size);
}

static void check_for_miss(Hunt *hunt) {
    if (!look(hunt)) {
        return;
    }
    tw_logged_write *unseen = log_change(hunt);
    if (unseen != NULL) {
        unseen->is_edit = false;
        hunt->missed_write = true;
    }
    if (hunt->node.grid == NULL && is_unwatched(&hunt->node) && hunt->place_count < MOST_PLACES) {
        hunt->places[hunt->place_count++] =
            (Place){(size_t)(hunt->node.bytes - tw_isolated_memory().bytes), hunt->node.size};
        watch_path(hunt);
    }
}

static void before_write(void *user) {
    tw_isolation_suspend(true);
    check_for_miss(user);
}

static bool has_seen_too_much(const Hunt *hunt) {
    return hunt->writes_seen > MOST_WRITES_SEEN;
}

static void after_write(void *user, uintptr_t address) {
    Hunt *hunt = user;
    if (look(hunt)) {
        tw_logged_write *write = log_change(hunt);
        if (write != NULL) {
            write->address = address;
            write->depth = tw_watch_trace(write->trace, TW_LOGGED_CALLS);
        }
        if (write != NULL || hunt->node.grid != NULL || is_unwatched(&hunt->node)) {
            watch_path(hunt);
        }
    }
    hunt->writes_seen++;
    if (has_seen_too_much(hunt)) {
        tw_watch_remove_all();
    }
    tw_isolation_suspend(false);
}

static bool go_before(tw_scout *scout, uint32_t tick) {
    tw_scout_dismiss(scout);
    return tick > 0 ? tw_scout_go_to(scout, tick - 1, TW_UNHURRIED) == TW_SCOUT_THERE
                    : tw_scout_go_before_start(scout);
}

static bool run_watched(Hunt *hunt) {
    const tw_bytes memory = tw_isolated_memory();
    tw_isolation_suspend(true);
    hunt->value = (tw_logged_value){0, "nothing"};
    hunt->missed_write = false;
    look(hunt);
    log_change(hunt);
    hunt->log->count = 0;

    tw_pulse_hold(true);
    tw_watch_begin((tw_watcher){before_write, after_write, hunt});
    watch(memory.bytes, hunt->watches_all ? memory.size : 0);
    for (int i = 0; i < hunt->place_count; i++) {
        watch(memory.bytes + hunt->places[i].offset, hunt->places[i].size);
    }
    watch_path(hunt);
    tw_isolation_suspend(false);
    const bool ran = tw_scout_run_tick(&hunt->scout) == TW_SCOUT_THERE;
    tw_isolation_suspend(true);
    if (ran && !has_seen_too_much(hunt)) {
        check_for_miss(hunt);
    }
    tw_watch_end();
    tw_pulse_hold(false);
    return ran;
}

static bool make_pass(Hunt *hunt, uint32_t tick) {
    if (tw_isolation_begin(hunt->memory_size) == NULL) {
        return false;
    }
    const bool ran = go_before(&hunt->scout, tick) && run_watched(hunt);
    hunt->memory_size = tw_isolated_memory().size;
    tw_scout_dismiss(&hunt->scout);
    tw_isolation_end();
    return ran;
}

static bool hunt_down(Hunt *hunt, uint32_t tick, tw_error *error) {
    /* Whatever the tick loads or takes for the whole run, it should do with ordinary memory. */
    const bool runs = go_before(&hunt->scout, tick) && tw_scout_run_tick(&hunt->scout) == TW_SCOUT_THERE;
    tw_scout_dismiss(&hunt->scout);
    if (!runs) {
        return hunt->scout.crash_tick != 0
                   ? tw_fail(error, "the game crashes on its way to tick %u", hunt->scout.crash_tick)
                   : tw_fail(error, "tick %u can't be run again", tick);
    }
    for (int pass = 1; pass <= MOST_PASSES; pass++) {
        const int known_places = hunt->place_count;
        if (!make_pass(hunt, tick)) {
            return tw_fail(error, "tick %u can't be run again with a watch on %s", tick, hunt->path);
        }
        if (has_seen_too_much(hunt)) {
            return tw_fail(error, "tick %u writes near %s too often to be followed", tick, hunt->path);
        }
        const bool has_learnt = hunt->place_count > known_places;
        if (!has_learnt && (!hunt->missed_write || hunt->watches_all)) {
            break;
        }
        hunt->watches_all = hunt->watches_all || !has_learnt || pass == MOST_PASSES - 1;
    }
    return true;
}

bool tw_log_writes(tw_rewinder *rewinder, const char *path, uint32_t tick, tw_write_log *log,
                   tw_error *error) {
    Hunt hunt = {{rewinder}, path, log};
    tw_scout_catch_up(&hunt.scout);
    if (tick > tw_scout_reach(&hunt.scout)) {
        return tw_fail(error, "the run has not got to tick %u", tick);
    }
    const bool logged = hunt_down(&hunt, tick, error);
    tw_buffer_free(&hunt.text);
    return logged;
}
