#include "local/local.h"

#include <tickwell/debug.h>

#include "language/language.h"
#include "local/drops.h"
#include "local/file_requests.h"
#include "local/monkey.h"
#include "platform/file.h"
#include "sim/messages.h"

enum { MAX_SCRIPT_BYTES = 1 << 28 };

static bool read_script(tw_script *script, const char *path, tw_error *error) {
    tw_buffer file = {0};
    const bool read = tw_file_read(path, MAX_SCRIPT_BYTES, &file, error) &&
                      tw_script_parse(script, path, file.bytes, file.size, error);
    tw_buffer_free(&file);
    return read;
}

/* A replay shows and sounds as its own player had it, so it reads only the simulation's copy. */
static bool has_own_values(const tw_local *local) {
    return local->desc.driver != TW_DRIVER_RECORDING;
}

void tw_local_show_values(tw_local *local) {
    tw_sim_edit_view(local->sim)->remote_players =
        TW_ROLE_ANY_PLAYER & ~tw_seats_roles(&local->seats, TW_EVER_SINCE);
    if (has_own_values(local)) {
        tw_sim_show_local_values(local->sim, (tw_local_values){&local->profile.options, &local->profile.save,
                                                               local->seats.in_match});
    }
}

bool tw_local_open(tw_local *local, tw_sim *sim, tw_local_desc desc, tw_error *error) {
    /* The seed is inverted, so that the monkey does not draw the game's own numbers. */
    *local = (tw_local){desc, sim, .monkey = tw_random_seeded(~desc.seed)};
    if ((desc.script != NULL && !read_script(&local->script, desc.script, error)) ||
        !tw_profile_load(&local->profile, sim, desc.driver, desc.options, error)) {
        return false;
    }
    tw_local_show_values(local);
    tw_mapper_init(&local->mapper, sim);
    return tw_frame_reserve(&local->frame) || tw_fail(error, "not enough memory for the game's input");
}

void tw_local_close(tw_local *local) {
    tw_local_ui_close(&local->ui);
    tw_run_close(&local->migration);
    tw_jobs_close(&local->jobs);
    tw_profile_close(&local->profile, local->sim);
    tw_script_free(&local->script);
    tw_frame_free(&local->frame);
    tw_buffer_free(&local->copied);
}

const tw_frame *tw_local_first_frame(tw_local *local) {
    tw_frame_clear(&local->frame);
    tw_mapper_set_language(&local->mapper, tw_machine_language_id(local->sim));
    const int32_t language = local->seats.in_match ? 0 : (int32_t)local->mapper.language;
    for (int player = 0; player < TW_MAX_PLAYERS && language != 0; player++) {
        tw_frame_add_change(&local->frame, (tw_change){TW_CHANGE_LANGUAGE, player, .x = language});
    }
    const bool sent =
        !local->frame.changes.failed &&
        tw_profile_send(&local->profile, local->sim, local->seats.in_match, &local->frame) &&
        (tw_linked_slot_service == NULL || tw_linked_slot_service->send_first_list(local, &local->frame));
    return sent ? &local->frame : NULL;
}

static void carry_out_now(void *local, const tw_effect *effect) {
    tw_effect present = *effect;
    present.tick = TW_EVER_SINCE;
    tw_local_carry_out(local, &present);
}

void tw_local_serve_requests(tw_local *local) {
    local->whole_slots_on_the_way = 0;
    tw_jobs_cancel_strays(&local->jobs, local->sim);
    tw_sim_repeat_requests(local->sim, (tw_outlet){carry_out_now, NULL, local});
}

/* Brings the simulation and this machine into agreement, after the run has been elsewhere in time. */
static void resume(tw_local *local) {
    local->resting = false;
    tw_frame_clear(tw_sim_inbox(local->sim));
    if (has_own_values(local)) {
        tw_profile_send_changed_options(&local->profile, local->sim, tw_sim_inbox(local->sim));
    }
    if (tw_linked_slot_service != NULL) {
        tw_linked_slot_service->send_changed_list(local);
    }
    tw_local_show_values(local);
    tw_mapper_resume(&local->mapper);
    tw_local_serve_requests(local);
}

/* Devices go on feeding the mapper, so that it knows what is held; what it queues is dropped. */
static void rest(void *user) {
    tw_local *local = user;
    if (!local->resting) {
        tw_profile_flush(&local->profile, local->sim);
    }
    local->resting = true;
    local->mapper.capturing = false;
    tw_frame_clear(tw_sim_inbox(local->sim));
}

const tw_frame *tw_local_gather(tw_local *local, uint32_t tick) {
    if (local->resting) {
        resume(local);
    }
    tw_loading_answer(&local->loading, local->sim, &local->seats);
    const tw_device_event *event;
    while ((event = tw_script_next(&local->script, tick)) != NULL) {
        tw_local_feed(local, event);
    }
    if (local->desc.driver != TW_DRIVER_MONKEY) {
        const uint32_t scripted = local->script.language;
        tw_mapper_set_language(&local->mapper, scripted != 0 ? scripted : tw_machine_language_id(local->sim));
    }
    if (local->script.area.width > 0) {
        tw_mapper_set_safe_area(&local->mapper, local->script.area);
    }
    if (local->desc.driver == TW_DRIVER_MONKEY) {
        tw_monkey_play(&local->monkey, &local->mapper);
    }
    tw_mapper_flush(&local->mapper);
    if (tw_game_of(local->sim)->local_ui.internal.hooks != NULL) {
        tw_game_of(local->sim)->local_ui.internal.hooks()->step(local);
    }
    if (local->whole_slots_on_the_way == 0) {
        tw_jobs_serve(&local->jobs, local->sim, local->desc.steady);
    }

    tw_frame *inbox = tw_sim_inbox(local->sim);
    tw_frame_clear(&local->frame);
    if (local->seats.in_match) {
        return local->seats.sift(&local->seats, local->sim, &local->frame) ? &local->frame : NULL;
    }
    const tw_frame gathered = *inbox;
    *inbox = local->frame;
    local->frame = gathered;
    return &local->frame;
}

static const tw_frame *gather(void *local, uint32_t tick) {
    return tw_local_gather(local, tick);
}

tw_source tw_local_source(tw_local *local) {
    return (tw_source){gather, rest, NULL, local};
}

static void set_option(tw_local *local, const char *name, const char *text) {
    const tw_option_slot *slot = tw_option_slot_named(tw_sim_option_slots(local->sim), name);
    TW_ASSERT(slot != NULL, "there is no option \"%s\"", name);
    tw_profile_set_option(&local->profile, slot, text);
    if (slot->row == NULL) {
        tw_mapper_rebind(&local->mapper);
    }
}

void tw_local_set_option(tw_local *local, const char *name, const char *text) {
    set_option(local, name, text);
    if (!local->seats.in_match) {
        tw_send_option(tw_sim_inbox(local->sim), TW_ANY_PLAYER, name, text);
    }
}

static bool reaches_file(const tw_local *local, const char *path) {
    const tw_game *game = tw_game_of(local->sim);
    return tw_has_user_files(local->desc.driver, game) && tw_seats_reach(&local->seats, game, path);
}

void tw_local_carry_out(tw_local *local, const tw_effect *effect) {
    const tw_roles roles = tw_seats_roles(&local->seats, effect->tick);
    if ((effect->roles & roles) == 0) {
        return;
    }
    if (effect->kind == TW_EFFECT_SAVE || effect->kind == TW_EFFECT_OPTION ||
        effect->kind == TW_EFFECT_WRITE_FILE) {
        tw_profile_build_on_migration(&local->profile, tw_game_of(local->sim));
    }
    if ((effect->kind == TW_EFFECT_WRITE_FILE || effect->kind == TW_EFFECT_WRITE_SLOT) &&
        tw_seats_withhold(&local->seats, tw_game_of(local->sim), effect->name)) {
        tw_error why;
        tw_fail(&why, "The match went on without \"%s\" while you were away, so yours is kept as it was.",
                effect->name);
        tw_profile_note_file(&local->profile, effect->name, &why);
    }
    switch (effect->kind) {
    case TW_EFFECT_SAVE:
        tw_profile_save(&local->profile, tw_game_of(local->sim), effect, roles);
        break;
    case TW_EFFECT_SAVE_FULL:
        tw_profile_note_full_save(&local->profile);
        break;
    case TW_EFFECT_OPTION:
        set_option(local, effect->name, (const char *)effect->data.bytes);
        break;
    case TW_EFFECT_WRITE_FILE:
        if (reaches_file(local, effect->name)) {
            tw_serve_file_write(local->sim, effect, &local->profile);
        }
        break;
    case TW_EFFECT_READ_FILE:
        /* What is asked while the run rests is asked again when it goes on. */
        if (!local->resting) {
            tw_serve_file_read(local->sim, effect->name, reaches_file(local, effect->name), &local->profile);
        }
        break;
    case TW_EFFECT_WRITE_SLOT:
    case TW_EFFECT_READ_SLOT:
    case TW_EFFECT_SLOT_ANSWERED:
    case TW_EFFECT_END_ALL_JOBS:
        tw_linked_slot_service->carry_out(local, effect);
        break;
    case TW_EFFECT_START_JOB:
        tw_jobs_start(&local->jobs, local->sim, effect->job);
        break;
    case TW_EFFECT_END_JOB:
        tw_jobs_cancel(&local->jobs, effect->job);
        break;
    case TW_EFFECT_CAPTURE:
        local->mapper.capturing = effect->capture && !local->resting;
        break;
    case TW_EFFECT_ASSIGN_DEVICE:
        tw_mapper_assign(&local->mapper, effect->assign.device, effect->assign.player);
        break;
    case TW_EFFECT_COPY_TEXT:
        tw_buffer_clear(&local->copied);
        local->has_copied = tw_buffer_append(&local->copied, effect->data.bytes, effect->data.size);
        break;
    case TW_EFFECT_OPEN_LOBBY:
        local->wants_lobby = true;
        break;
    default:
        TW_ASSERT(false, "effect %d is not a lasting one", (int)effect->kind);
    }
}

void tw_local_follow(tw_local *local) {
    tw_loading_follow(&local->loading, local->sim, local->desc.steady);
    tw_profile_write_what_is_due(&local->profile, local->sim);
}

void tw_local_change_sim(tw_local *local, tw_sim *sim) {
    /* They run the old code. State says which to start afresh. */
    tw_jobs_close(&local->jobs);
    tw_local_ui_close(&local->ui);
    tw_loading_change_sim(&local->loading, local->sim, sim, local->desc.steady);
    local->sim = local->mapper.sim = sim;
    local->resting = !local->seats.in_match;
    tw_profile_redeclare_options(&local->profile, tw_sim_option_slots(sim));
    tw_local_show_values(local);
}
