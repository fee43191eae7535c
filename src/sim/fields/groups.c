/* The root of the tree, and the groups that list what state holds outside the game's struct. */
#include "sim/fields/node_parts.h"

#include <string.h>

#include "sim/fields/engine_fields.h"
#include "sim/private.h"

static const char *const group_names[] = {
    [TW_GROUP_SCENES] = "@scenes",       [TW_GROUP_ARENA] = "@arena",   [TW_GROUP_HEAP] = "@heap",
    [TW_GROUP_PROCESSES] = "@processes", [TW_GROUP_EVENTS] = "@events", [TW_GROUP_ENGINE] = "@engine"};

static const tw_field_table *fields_of(const tw_sim *sim) {
    return sim->game.internal.fields;
}

static const tw_type *site_type(const tw_sim *sim, tw_id site) {
    const tw_root *root = tw_fields_root(fields_of(sim), site);
    return root != NULL ? root->type : NULL;
}

tw_node tw_game_node(const tw_sim *sim) {
    tw_node node = tw_node_within(&(tw_node){0}, tw_fields_game(fields_of(sim), &sim->game),
                                  sim->block + sim->view.game_offset, sim->game.state_size);
    tw_node_name(&node, "@game");
    return node;
}

tw_node tw_root_node(const tw_sim *sim) {
    tw_node root = tw_game_node(sim);
    root.group = TW_GROUP_ROOT;
    root.name[0] = '\0';
    return root;
}

/* A state that is not a plain struct has no fields to stand for it, and is the one child @game. */
static bool has_fields(const tw_node *game) {
    return game->type->members != NULL && game->type->form == TW_FORM_PLAIN;
}

static uint64_t count_fields(const tw_sim *sim) {
    const tw_node game = tw_game_node(sim);
    return has_fields(&game) ? tw_node_span(sim, &game) : 1;
}

uint64_t tw_group_span(const tw_sim *sim, const tw_node *group) {
    switch (group->group) {
    case TW_GROUP_ROOT:
        return count_fields(sim) + TW_GROUP_ENGINE;
    case TW_GROUP_SCENES:
        return (uint64_t)sim->engine->scene_depth;
    case TW_GROUP_ARENA:
        return sim->pieces.size / sizeof(tw_arena_piece);
    case TW_GROUP_HEAP:
        return tw_heap_node_span(sim);
    case TW_GROUP_PROCESSES:
        return (uint64_t)tw_process_count(sim);
    default:
        return sim->event_sites.size / sizeof(tw_id);
    }
}

static bool child_of_root(const tw_sim *sim, uint64_t position, tw_node *child) {
    const tw_node game = tw_game_node(sim);
    const uint64_t fields = count_fields(sim);
    if (position < fields) {
        *child = game;
        return has_fields(&game) ? tw_node_child(sim, &game, position, child) : game.size > 0;
    }
    const tw_node group = {.group = (uint8_t)(position - fields + 1)};
    *child = group;
    if (group.group == TW_GROUP_ENGINE) {
        const tw_root *engine = &tw_engine_fields.roots[0];
        *child =
            tw_node_within(&(tw_node){.is_protected = true}, engine->type, sim->engine, sizeof *sim->engine);
    }
    tw_node_name(child, "%s", group_names[group.group]);
    tw_node first;
    return tw_node_next(sim, child, &(uint64_t){0}, &first);
}

static bool scene_at(const tw_sim *sim, const tw_node *group, int level, tw_node *child) {
    const tw_scene *scene = tw_sim_scene(sim, level);
    *child = tw_node_within(group, tw_fields_scene(fields_of(sim), scene), tw_sim_scene_state(sim, level),
                            scene->state_size);
    child->label = scene->name;
    tw_node_name(child, "[%d]", level);
    return true;
}

static const tw_arena_piece *pieces_of(const tw_sim *sim) {
    return (const tw_arena_piece *)(const void *)sim->pieces.bytes;
}

static bool piece_at(const tw_sim *sim, const tw_node *group, uint64_t index, tw_node *child) {
    const tw_arena_piece *piece = &pieces_of(sim)[index];
    *child = tw_node_within(group, site_type(sim, piece->site), tw_state_at((tw_sim *)sim, piece->offset),
                            piece->size);
    tw_node_name(child, "[%u]", (unsigned)index);
    return true;
}

static const char *kind_of(const tw_sim *sim, const tw_process_state *process) {
    static const char *const built_in[] = {[TW_PROCESS_DELAY] = "tw_delay",
                                           [TW_PROCESS_TWEEN] = "tw_tween",
                                           [TW_PROCESS_FADE] = "tw_fade_sound"};
    const bool is_job = process->family == TW_PROCESS_JOB;
    const int row = tw_names_find(is_job ? &sim->job_names : &sim->process_names, process->kind);
    if (process->family > TW_PROCESS_JOB || row < 0) {
        return built_in[process->family];
    }
    return is_job ? sim->game.jobs.rows[row].name : sim->game.processes.rows[row].name;
}

static bool process_at(const tw_sim *sim, const tw_node *group, int index, tw_node *child) {
    tw_process_state *process = tw_process_at(sim, index);
    const tw_process_site *site = tw_process_site_at(sim, index);
    *child = tw_node_within(group, site_type(sim, site->site), tw_process_data(sim, process),
                            process->family > TW_PROCESS_JOB ? 0 : site->size);
    child->label = kind_of(sim, process);
    tw_node_name(child, "[%u]", (unsigned)process->id);
    return process->phase != TW_PHASE_ENDED;
}

static bool event_at(const tw_sim *sim, const tw_node *group, uint64_t index, tw_node *child) {
    const tw_queued_event *event = (const tw_queued_event *)(const void *)sim->events.bytes;
    for (uint64_t passed = 0; passed < index; passed++) {
        event += 1 + tw_piece_size(event->size) / sizeof *event;
    }
    const tw_id site = ((const tw_id *)(const void *)sim->event_sites.bytes)[index];
    *child = tw_node_within(group, site_type(sim, site), event + 1, event->size);
    for (int row = 0; row < sim->game.listeners.count; row++) {
        child->label =
            sim->listener_keys[row].type == event->type ? sim->game.listeners.rows[row].type : child->label;
    }
    tw_node_name(child, "[%u]", (unsigned)index);
    return true;
}

bool tw_group_child(const tw_sim *sim, const tw_node *group, uint64_t position, tw_node *child) {
    if (position >= tw_group_span(sim, group)) {
        return false;
    }
    switch (group->group) {
    case TW_GROUP_ROOT:
        return child_of_root(sim, position, child);
    case TW_GROUP_SCENES:
        return scene_at(sim, group, (int)position, child);
    case TW_GROUP_ARENA:
        return piece_at(sim, group, position, child);
    case TW_GROUP_HEAP:
        return tw_heap_node_child(sim, group, position, child);
    case TW_GROUP_PROCESSES:
        return process_at(sim, group, (int)position, child);
    default:
        return event_at(sim, group, position, child);
    }
}

bool tw_offset_target(const tw_sim *sim, tw_offset offset, tw_node *target, tw_buffer *path) {
    const tw_node arena = {.group = TW_GROUP_ARENA};
    const tw_arena_piece *pieces = pieces_of(sim);
    const uint64_t count = tw_group_span(sim, &arena);
    uint64_t index = 0;
    while (index < count && offset - pieces[index].offset >= pieces[index].size) {
        index++;
    }
    if (!tw_node_child(sim, &arena, index, target)) {
        return false;
    }
    if (path != NULL) {
        tw_buffer_print(path, "%s%s", group_names[TW_GROUP_ARENA], target->name);
    }
    const uint8_t *address = target->bytes + (offset - pieces[index].offset);
    tw_node inner;
    while (target->bytes != address && tw_node_child_around(sim, target, address, &inner)) {
        *target = inner;
        if (path != NULL) {
            tw_path_add_step(path, target);
        }
    }
    return true;
}
