/* The engine's own part of a whole image: its scenes, loops, bots, listeners, cursors and requests. */
#include <tickwell/bitmap.h>

#include "sim/carry/importer.h"
#include "sim/private.h"

const void *tw_import_records(tw_importer *importer, tw_records_key key, uint32_t *count) {
    tw_carrier *carrier = &importer->carrier;
    const tw_state_part *part = tw_importer_part(importer, TW_PART_RECORDS, key);
    const tw_type *type = tw_records_type(key);
    const tw_trail trail = {NULL, type->name};
    *count = 0;
    if (part == NULL || tw_facts_of(carrier, part->type, &trail) == NULL) {
        return NULL;
    }
    const tw_type *old = part->type->kind == TW_TYPE_ARRAY ? part->type->item : NULL;
    if (old == NULL || old->size == 0 || part->size % old->size != 0) {
        tw_refuse(carrier, &trail, "is no array of records");
        return NULL;
    }
    const tw_plan *plan = tw_plan_for(carrier, old, type->item, &trail);
    uint8_t *records = tw_carrier_allocate(carrier, part->size / old->size, type->item->size);
    if (plan == NULL || records == NULL) {
        return NULL;
    }
    /* What another engine had more or less is nothing to the game. */
    carrier->leniency++;
    tw_convert_row(carrier, plan,
                   (tw_span){part->bytes, records, .count = part->size / old->size, .trail = &trail}, 0);
    carrier->leniency--;
    *count = part->size / old->size;
    return records;
}

bool tw_require(tw_importer *importer, bool holds, tw_records_key key, uint32_t index, const char *member) {
    const tw_trail records = {NULL, tw_records_type(key)->name};
    const tw_trail row = {&records, NULL, index};
    if (!holds) {
        tw_refuse(&importer->carrier, &(tw_trail){key == TW_RECORDS_ENGINE ? &records : &row, member},
                  "is out of range");
    }
    return !importer->carrier.has_failed;
}

static void import_requests(tw_importer *importer) {
    tw_engine_state *engine = importer->sim->engine;
    uint32_t count;
    const tw_engine_record *record = tw_import_records(importer, TW_RECORDS_ENGINE, &count);
    if (count != 1) {
        tw_refuse(&importer->carrier, &(tw_trail){NULL, "@engine"}, "is missing");
        return;
    }
    engine->tick = record->tick;
    engine->last_process = record->last_process;
    memcpy(&engine->random, record->random, sizeof engine->random);
    for (int bus = 0; bus < TW_BUS_COUNT; bus++) {
        tw_require(importer, record->bus_volumes[bus] >= 0, TW_RECORDS_ENGINE, 0, "bus_volumes");
        engine->bus_volumes[bus] = record->bus_volumes[bus];
    }
    for (int i = 0; i < TW_COUNT(record->device_players); i++) {
        tw_require(importer, record->device_players[i] <= TW_MAX_PLAYERS, TW_RECORDS_ENGINE, 0,
                   "device_players");
        engine->requests.device_players[i] = (uint8_t)record->device_players[i];
    }
    engine->requests.capturing = record->capturing != 0;
    engine->requests.preload =
        tw_sim_find_scene(importer->sim, record->preload) != NULL ? record->preload : 0;
    if (record->tick_rate != (uint32_t)importer->sim->game.tick_rate) {
        tw_note_change(&importer->carrier, &(tw_trail){NULL, "@engine.tick_rate"},
                       "was %u, and what is counted in ticks keeps its number", record->tick_rate);
    }
}

/* As the scene was entered, but with none of its callbacks. False if the game no longer has it. */
static bool enter(tw_importer *importer, const tw_scene_record *record, uint32_t level) {
    static const tw_trail scenes = {NULL, "@scenes"};
    static const tw_state_part no_state = {.name = "", .function = ""};
    tw_sim *sim = importer->sim;
    const tw_trail trail = {&scenes, NULL, level};
    const tw_state_part *part = tw_importer_part(importer, TW_PART_SCENE, level);
    const tw_scene *scene = tw_sim_find_scene(sim, record->name);
    part = part != NULL ? part : &no_state;
    if (scene == NULL) {
        tw_note_loss(&importer->carrier, &(tw_trail){&trail, part->name},
                     "the game no longer has this scene, so it was left");
        return false;
    }
    const bool in_block = sim->engine->scene_depth < TW_SCENES_IN_BLOCK;
    sim->engine->scenes[sim->engine->scene_depth++] =
        (tw_scene_entry){record->name, record->ticks, sim->engine->used, sim->annex.size};
    if (scene->state_size == 0) {
        if (part->size > 0) {
            tw_note_loss(&importer->carrier, &trail, "\"%s\" no longer has state of its own", scene->name);
        }
        return true;
    }
    const tw_offset offset = (in_block ? tw_block_take : tw_annex_take)(sim, scene->state_size);
    if (offset == 0) {
        tw_refuse(&importer->carrier, &trail, "there is no room for its state");
    } else if (part->size == 0) {
        tw_note_change(&importer->carrier, &trail, "\"%s\" now has state of its own", scene->name);
    } else {
        const tw_type *type = tw_fields_scene(importer->carrier.fields, scene);
        tw_place(importer, part, tw_plan_part_as(&importer->carrier, part, type, scene->state_size, &trail),
                 offset);
    }
    return true;
}

/* Takes the arena's pieces and the scenes' state in the order in which they were first taken. */
static void import_stack(tw_importer *importer) {
    const tw_image *image = importer->image;
    const tw_scene_record *scenes = tw_import_records(importer, TW_RECORDS_SCENES, &importer->old_depth);
    if (importer->old_depth > TW_MAX_SCENE_DEPTH) {
        tw_refuse(&importer->carrier, &(tw_trail){NULL, "@scenes"}, "there are more than %d",
                  TW_MAX_SCENE_DEPTH);
        importer->old_depth = 0;
    }
    uint32_t depth = 0;
    for (size_t i = 0; i <= tw_image_count(image) && !importer->carrier.has_failed; i++) {
        const tw_state_part *piece = i < tw_image_count(image) ? tw_image_part(image, i) : NULL;
        if (piece != NULL && piece->role != TW_PART_PIECE) {
            continue;
        }
        if (piece != NULL && (piece->key < depth || piece->key > importer->old_depth)) {
            tw_refuse(&importer->carrier, &(tw_trail){NULL, "@arena"},
                      "a piece belongs to no scene of the stack");
            return;
        }
        for (; depth < (piece != NULL ? piece->key : importer->old_depth); depth++) {
            importer->depths[depth + 1] =
                enter(importer, &scenes[depth], depth) ? importer->sim->engine->scene_depth : -1;
        }
        if (piece != NULL && importer->depths[depth] >= 0) {
            tw_place_piece(importer, piece);
        } else if (piece != NULL) {
            importer->has_moved_any = true;
        }
    }
}

static void import_loops(tw_importer *importer) {
    tw_sim *sim = importer->sim;
    uint32_t count;
    const tw_loop_record *loops = tw_import_records(importer, TW_RECORDS_LOOPS, &count);
    for (uint32_t i = 0; i < count; i++) {
        const tw_loop_record *loop = &loops[i];
        const tw_kept path = {loop->path[0], {loop->path[1], loop->path[2]}};
        const tw_bytes text = tw_kept_bytes(sim, path);
        const bool is_on = !tw_kept_is_empty(path);
        const tw_records_key key = TW_RECORDS_LOOPS;
        if (!tw_require(importer, loop->slot < TW_MAX_LOOPS, key, i, "slot") ||
            !tw_require(importer, loop->fade >= 0, key, i, "fade") ||
            !tw_require(importer, loop->scene_depth <= importer->old_depth, key, i, "scene_depth")) {
            return;
        }
        sim->engine->loops[loop->slot] = (tw_loop_state){.fade = loop->fade};
        if (is_on &&
            tw_require(importer,
                       text.size > 0 && text.size < TW_MAX_SOUND_PATH &&
                           memchr(text.bytes, 0, text.size) == NULL,
                       key, i, "path") &&
            tw_require(importer, loop->start_tick <= sim->engine->tick, key, i, "start_tick") &&
            tw_require(importer, loop->volume >= 0, key, i, "volume") &&
            tw_require(importer, loop->pan >= -1 && loop->pan <= 1, key, i, "pan") &&
            tw_require(importer, loop->pitch >= 0.125f && loop->pitch <= 8, key, i, "pitch")) {
            /* That of a scene which has gone passes to the one below. */
            uint32_t depth = loop->scene_depth;
            while (importer->depths[depth] < 0) {
                depth--;
            }
            sim->engine->loops[loop->slot] = (tw_loop_state){path,
                                                             loop->instance,
                                                             importer->depths[depth],
                                                             loop->start_tick,
                                                             loop->volume,
                                                             loop->pan,
                                                             loop->pitch,
                                                             loop->fade};
        }
    }
}

static void import_bots(tw_importer *importer) {
    tw_sim *sim = importer->sim;
    uint32_t count;
    const tw_bot_record *bots = tw_import_records(importer, TW_RECORDS_BOTS, &count);
    for (uint32_t i = 0;
         i < count && tw_require(importer, bots[i].player < TW_MAX_PLAYERS, TW_RECORDS_BOTS, i, "player");
         i++) {
        if (bots[i].name != 0 ? tw_names_find(&sim->bot_names, bots[i].name) < 0
                              : sim->game.bots.count == 0) {
            tw_note_loss(&importer->carrier, &(tw_trail){NULL, "@bots"},
                         "the game no longer has player %u's bot", bots[i].player);
            continue;
        }
        tw_controller *controller = &sim->engine->bot_controllers[bots[i].player];
        sim->engine->bots[bots[i].player] = bots[i].name;
        controller->connected = bots[i].connected != 0;
        for (int axis = 0; axis < TW_AXIS_COUNT; axis++) {
            controller->axes[axis] = (int8_t)tw_clamp_int(bots[i].axes[axis], -TW_AXIS_MAX, TW_AXIS_MAX);
        }
    }
    const tw_held_record *held = tw_import_records(importer, TW_RECORDS_HELD, &count);
    for (uint32_t i = 0;
         i < count && tw_require(importer, held[i].player < TW_MAX_PLAYERS, TW_RECORDS_HELD, i, "player");
         i++) {
        tw_controller *controller = &sim->engine->bot_controllers[held[i].player];
        const int action = tw_actions_find(&sim->actions, held[i].action);
        if (action >= 0 && controller->connected != 0) {
            tw_bit_set(controller->actions, action, true);
        }
    }
}

static void import_listeners(tw_importer *importer) {
    tw_sim *sim = importer->sim;
    uint32_t count;
    const tw_listener_record *listeners = tw_import_records(importer, TW_RECORDS_LISTENERS, &count);
    for (uint32_t i = 0; i < count; i++) {
        const int row = tw_names_find(&sim->listener_names, listeners[i].name);
        if (row >= 0) {
            tw_listen(sim, sim->game.listeners.rows[row].name, listeners[i].is_on != 0);
        } else {
            tw_note_loss(&importer->carrier, &(tw_trail){NULL, "@listeners"},
                         "the game no longer has one that was switched");
        }
    }
}

static bool is_a_length(float number) {
    return number >= 0 && number <= TW_MAX_BITMAP_SIDE;
}

static void import_cursors(tw_importer *importer) {
    const tw_records_key key = TW_RECORDS_CURSORS;
    uint32_t count;
    const tw_cursor_record *cursors = tw_import_records(importer, key, &count);
    for (uint32_t i = 0; i < count; i++) {
        const tw_cursor_record *cursor = &cursors[i];
        const tw_kept path = {cursor->path[0], {cursor->path[1], cursor->path[2]}};
        const tw_vec2 hot_spot = {cursor->hot_spot[0], cursor->hot_spot[1]};
        if (tw_require(importer, cursor->player < TW_MAX_PLAYERS, key, i, "player") &&
            tw_require(importer, tw_kept_is_empty(path) || tw_kept_bytes(importer->sim, path).size > 0, key,
                       i, "path") &&
            tw_require(importer, is_a_length(hot_spot.x) && is_a_length(hot_spot.y), key, i, "hot_spot") &&
            tw_require(importer, is_a_length(cursor->scale), key, i, "scale") &&
            tw_require(importer, cursor->shape <= TW_CURSOR_HIDDEN + 1, key, i, "shape")) {
            importer->sim->engine->requests.cursors[cursor->player] =
                (tw_cursor_state){path,          cursor->frame,          hot_spot,
                                  cursor->scale, (uint8_t)cursor->shape, cursor->is_captured != 0};
        }
    }
}

void tw_import_whole(tw_importer *importer) {
    tw_sim *sim = importer->sim;
    const tw_state_part *game = tw_importer_part(importer, TW_PART_GAME, 0);
    if (game == NULL) {
        tw_carrier_fail(&importer->carrier, "it holds one value, and not a whole state");
        return;
    }
    const tw_type *type = tw_fields_game(importer->carrier.fields, &sim->game);
    if (game->size > 0 && sim->game.state_size > 0) {
        tw_place(importer, game, tw_plan_part_as(&importer->carrier, game, type, sim->game.state_size, NULL),
                 (tw_offset)sim->view.game_offset);
    }
    void (*const steps[])(tw_importer *) = {import_requests,     import_stack,     tw_convert_placed,
                                            import_loops,        import_bots,      import_listeners,
                                            tw_import_processes, tw_import_events, import_cursors};
    for (int i = 0; i < TW_COUNT(steps) && !importer->carrier.has_failed; i++) {
        steps[i](importer);
    }
}
