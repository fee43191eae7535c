#include "probe/probe.h"

#include <stdlib.h>
#include <string.h>

#include <tickwell/online.h>

#include "app/screen.h"
#include "app/session.h"
#include "online/evidence.h"
#include "platform/file.h"
#include "platform/memcheck.h"
#include "platform/os.h"
#include "probe/drawn_text.h"
#include "probe/match_machine.h"
#include "probe/notes.h"
#include "probe/random_match.h"
#include "probe/witness.h"
#include "queries/set_field.h"
#include "run/past.h"
#include "sim/corrections.h"
#include "sim/library/heap.h"
#include "sim/snapshot.h"

enum { BLENDS = 7, TICKS_PER_INSPECTED_DRAW = 32, STACK_BYTES = 32768, MAX_FILE_BYTES = (1 << 30) + 4096 };
enum { TICKS_PER_REWIND = 32, SNAPSHOT_BUDGET = 1 << 24 };

typedef struct Probe {
    const char *name;
    tw_probe_task task;
    tw_buffer task_file, leader_hashes, notes, noted_places, state;
    FILE *hashes;

    tw_flags flags;
    tw_session session;
    tw_match_machine machine;
    tw_backend *backend;
    tw_screen screen;
    tw_drawn_phrases drawn;
    tw_random dice;
    tw_probe_stop stop;
    tw_error error;
} Probe;

typedef struct Path {
    char text[2 * TW_PROBE_NAME];
} Path;

static Path path_of(const char *name, const char *ending) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s.%s", name, ending);
    return path;
}

static Path kept_path(const char *name, uint32_t tick) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s.%u.state", name, tick);
    return path;
}

static bool read_file(Probe *probe, Path path, size_t least, tw_buffer *contents) {
    return tw_file_read(path.text, MAX_FILE_BYTES, contents, &probe->error) &&
           (contents->size >= least || tw_fail(&probe->error, "%s is cut short", path.text));
}

static bool write_file(Probe *probe, Path path, const tw_buffer *contents) {
    return contents->failed ? tw_fail(&probe->error, "%s: not enough memory", path.text)
                            : tw_file_write(path.text, contents->bytes, contents->size, &probe->error);
}

static const tw_buffer *save_state(Probe *probe) {
    const tw_sim *sim = probe->session.run.sim;
    tw_probe_state header = {probe->stop, tw_sim_steps(sim), tw_game_of(sim)->state_size};
    header.has_library_heap = tw_library_is_used(sim);
    header.is_match = tw_is_online(sim);
    snprintf(header.change.message, sizeof header.change.message, "%s",
             probe->session.run.playback.difference.message);
    tw_buffer_clear(&probe->state);
    tw_buffer_append(&probe->state, &header, sizeof header);
    tw_sim_save(sim, &probe->state);
    return &probe->state;
}

/* Each is written at once, since a crash often follows. */
static bool watch_state(Probe *probe) {
    const size_t known = probe->notes.size;
    tw_note_bad_values(probe->session.run.sim, &probe->noted_places, &probe->notes);
    return probe->notes.size == known || write_file(probe, path_of(probe->name, "notes"), &probe->notes);
}

static bool log_bytes(Probe *probe, const uint8_t *bytes, size_t size) {
    return (fwrite(bytes, 1, size, probe->hashes) == size && fflush(probe->hashes) == 0) ||
           tw_fail(&probe->error, "can't write %s.hashes", probe->name);
}

/* A leader draws every tick, since a fault may show in only one. That would take nearly all the time under
 * memcheck, which draws ticks at random so as to keep no step with the game's own cycles. */
static bool draws_now(Probe *probe) {
    return probe->task.leads || probe->task.machine != TW_NO_MACHINE ||
           (probe->task.inspects && tw_random_int(&probe->dice, 1, TICKS_PER_INSPECTED_DRAW) == 1);
}

static bool draw(Probe *probe, uint64_t hash) {
    const tw_buffer *before =
        probe->task.leads || probe->task.machine != TW_NO_MACHINE ? save_state(probe) : NULL;
    const float blend = 1 - (float)(tw_sim_steps(probe->session.run.sim) % BLENDS) / BLENDS;
    tw_screen_draw_game(&probe->screen, probe->session.run.sim, blend);
    if (before == NULL || tw_sim_hash_with_values(probe->session.run.sim) == hash) {
        return true;
    }
    probe->stop = TW_PROBE_DRAW_CHANGED;
    return write_file(probe, path_of(probe->name, "before"), before);
}

static bool lead(Probe *probe) {
    uint32_t tick = tw_sim_steps(probe->session.run.sim);
    uint32_t length =
        probe->flags.ticks.given ? (uint32_t)probe->flags.ticks.value : probe->session.run.playback.length;
    return watch_state(probe) && (!tw_probe_keeps(tick, length) ||
                                  write_file(probe, kept_path(probe->name, tick), save_state(probe)));
}

/* Writes the state with its unwritten bits clear, and with them set, so that the two differ in just those
 * fields. */
static bool write_unwritten(Probe *probe) {
    const tw_buffer *state = save_state(probe);
    tw_buffer mask = {0}, clear = {0}, set = {0};
    bool written = tw_buffer_append(&mask, state->bytes, state->size) &&
                   tw_buffer_append(&clear, state->bytes, state->size) &&
                   tw_buffer_append(&set, state->bytes, state->size);
    if (written) {
        tw_memcheck_find_unwritten(state->bytes, mask.bytes, mask.size);
        for (size_t i = 0; i < mask.size; i++) {
            clear.bytes[i] &= (uint8_t)~mask.bytes[i];
            set.bytes[i] |= mask.bytes[i];
        }
    }
    written = written && write_file(probe, path_of(probe->name, "clear"), &clear) &&
              write_file(probe, path_of(probe->name, "set"), &set);
    tw_buffer_free(&mask);
    tw_buffer_free(&clear);
    tw_buffer_free(&set);
    return written;
}

/* One unwritten bit in state spreads to its hash. Memcheck ends the process at its first error. */
static void inspect(Probe *probe, const uint64_t *hash) {
    uint64_t unwritten = 0;
    tw_memcheck_find_unwritten(hash, &unwritten, sizeof unwritten);
    if (unwritten != 0 && write_unwritten(probe)) {
        tw_memcheck_require_written(probe->state.bytes, probe->state.size);
    }
}

static void compare_with_leader(Probe *probe, uint64_t hash) {
    const uint64_t at = tw_sim_steps(probe->session.run.sim) * (uint64_t)sizeof hash;
    if (at + sizeof hash <= probe->leader_hashes.size &&
        memcmp(probe->leader_hashes.bytes + at, &hash, sizeof hash) != 0) {
        probe->stop = TW_PROBE_DIVERGED;
    }
}

static bool observe(Probe *probe) {
    const uint64_t hash = tw_sim_hash_with_values(probe->session.run.sim);
    if (probe->task.inspects) {
        inspect(probe, &hash);
    }
    /* A machine's state is only a prediction here. */
    if (probe->task.machine == TW_NO_MACHINE) {
        compare_with_leader(probe, hash);
    }
    const uint8_t *bytes = (const uint8_t *)&hash;
    const size_t early = draws_now(probe) ? sizeof hash / 2 : 0;
    bool observed = (!probe->task.leads || lead(probe)) &&
                    (early == 0 || (log_bytes(probe, bytes, early) && draw(probe, hash))) &&
                    log_bytes(probe, bytes + early, sizeof hash - early);
    tw_store_end_frame(probe->session.store);
    return observed;
}

/* For where there is no memcheck: what the game reads before it writes may then differ between a leader and
 * the rest, also as a truth value. */
static void soil_stack(int value) {
    static void *(*const volatile fill)(void *, int, size_t) = memset;
    uint8_t bytes[STACK_BYTES];
    fill(bytes, value, sizeof bytes);
}

static void soil_stack_for(const Probe *probe) {
    /* Through a pointer, so that its frame can't be merged with the caller's. */
    static void (*const volatile soil)(int) = soil_stack;
    soil(probe->task.leads ? 0x45 : 0);
}

static bool restore(Probe *probe) {
    const size_t header = sizeof(tw_probe_state);
    return read_file(probe, kept_path(probe->task.leader, probe->task.first_tick), header, &probe->state) &&
           tw_run_jump_ahead(&probe->session.run,
                             (tw_bytes){probe->state.bytes + header, probe->state.size - header},
                             &probe->error);
}

/* What the game keeps outside its snapshot is then left as the future had it. */
static bool visit_future(Probe *probe) {
    tw_game_run *run = &probe->session.run;
    const uint32_t present = run->tick;
    if (tw_run_take_snapshot(run) == NULL) {
        return tw_fail(&probe->error, "not enough memory for a snapshot");
    }
    bool going = true;
    while (going && run->tick < present + TICKS_PER_REWIND && run->tick < run->playback.length) {
        going = tw_run_fast_forward(run, &probe->error);
    }
    return going && tw_run_restore(run, tw_snapshots_find(run->snapshots, present), &probe->error);
}

static bool read_task(Probe *probe) {
    if (!read_file(probe, path_of(probe->name, "task"), sizeof probe->task, &probe->task_file)) {
        return false;
    }
    memcpy(&probe->task, probe->task_file.bytes, sizeof probe->task);
    if (probe->task.leader[0] != '\0' &&
        !read_file(probe, path_of(probe->task.leader, "hashes"), 0, &probe->leader_hashes)) {
        return false;
    }
    probe->hashes = tw_os_open(path_of(probe->name, "hashes").text, "wb", &probe->error);
    return probe->hashes != NULL;
}

static bool open_screen(Probe *probe) {
    const tw_game *game = tw_game_of(probe->session.run.sim);
    /* Each machine's window has another size and shape. */
    const int times = (int)probe->task.machine;
    probe->backend = tw_backend_create_headless(&probe->error);
    return probe->backend != NULL &&
           tw_screen_open(&probe->screen, probe->backend,
                          (tw_window_desc){game->title, game->width, game->height,
                                           game->width * (times + 1) / 2, game->height * times * 2 / 3},
                          TW_RENDERER_SOFT, game, tw_store_sheets(probe->session.store), &probe->error);
}

static bool open_probe(Probe *probe, const tw_game *game) {
    if (probe->task.witnesses != 0) {
        tw_witness_play(probe->name, &probe->task, game, &probe->flags, probe->hashes);
    }
    soil_stack_for(probe);
    if (!tw_session_prepare(&probe->session, game, &probe->flags, &probe->error) ||
        (probe->task.rewinds && !tw_run_keep_past(&probe->session.run, SNAPSHOT_BUDGET, &probe->error)) ||
        !tw_session_start(&probe->session, &probe->error)) {
        return false;
    }
    if (probe->task.leads) {
        tw_watch_phrases(&probe->drawn, probe->session.run.sim);
    }
    probe->dice = tw_random_seeded(probe->session.run.seed);
    probe->session.run.playback.compares = probe->session.run.playback.compares && probe->task.compares;
    /* A run that follows never draws, so whatever `draw` passes to `update` shows as a divergence. */
    const bool draws = probe->task.leads || probe->task.inspects;
    return (!draws || open_screen(probe)) && (probe->task.first_tick == 0 || restore(probe));
}

/* After the run has refused to go on. False unless that was for its recording's hashes. */
static bool explain_refusal(Probe *probe) {
    const tw_playback *playback = &probe->session.run.playback;
    probe->stop = playback->divergence.message[0] != '\0' ? TW_PROBE_OUTDATED : TW_PROBE_CONTRADICTED;
    return probe->task.compares;
}

static bool play(Probe *probe) {
    tw_session *session = &probe->session;
    bool going = observe(probe);
    while (going && probe->stop == TW_PROBE_ENDED && !tw_session_over(session)) {
        if (probe->task.rewinds && session->run.tick % TICKS_PER_REWIND == 0 && !visit_future(probe)) {
            return false;
        }
        soil_stack_for(probe);
        going = tw_session_tick(session, &probe->error) ? observe(probe) : explain_refusal(probe);
    }
    if (going && probe->stop == TW_PROBE_ENDED && !tw_session_finish(session, &probe->error)) {
        going = explain_refusal(probe);
    }
    return going &&
           (probe->drawn.notes.size == 0 ||
            write_file(probe, path_of(probe->name, "phrases"), &probe->drawn.notes)) &&
           write_file(probe, path_of(probe->name, "state"), save_state(probe));
}

static tw_sim *load_state(Probe *probe, const tw_game *game, const char *name) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s", name);
    const size_t header = sizeof(tw_probe_state);
    tw_buffer file = {0};
    tw_sim *sim = read_file(probe, path, header, &file) ? tw_sim_prepare(game, 0, &probe->error) : NULL;
    if (sim != NULL && !tw_sim_load(sim, file.bytes + header, file.size - header, &probe->error)) {
        tw_sim_destroy(sim);
        sim = NULL;
    }
    tw_buffer_free(&file);
    return sim;
}

static bool see_final_state(void *user) {
    Probe *probe = user;
    compare_with_leader(probe, tw_sim_hash_with_values(probe->session.run.sim));
    if (probe->stop == TW_PROBE_DIVERGED) {
        save_state(probe);
    }
    return probe->stop == TW_PROBE_ENDED;
}

static bool play_as_machine(Probe *probe, const tw_game *game) {
    tw_match_machine *machine = &probe->machine;
    const tw_game_run *run = &probe->session.run;
    *machine = (tw_match_machine){see_final_state, probe};
    tw_sim *last = load_state(probe, game, path_of(probe->task.leader, "state").text);
    bool going = last != NULL && tw_match_machine_open(machine, (tw_probe_machine)probe->task.machine,
                                                       &probe->session, last, &probe->flags, &probe->error);
    tw_sim_destroy(last);
    going = going && open_screen(probe);
    for (uint32_t drawn = UINT32_MAX;
         going && probe->stop == TW_PROBE_ENDED && !tw_match_machine_is_done(machine);) {
        if (run->tick != drawn) {
            drawn = run->tick;
            tw_corrections_fade(run->sim, tw_dt(run->sim));
            going = observe(probe);
        } else {
            going = tw_match_machine_advance(machine, &probe->error);
        }
    }
    return going && write_file(probe, path_of(probe->name, "state"),
                               probe->stop == TW_PROBE_DIVERGED ? &probe->state : save_state(probe));
}

static bool write_header(Probe *probe, tw_probe_state header) {
    tw_buffer_append(&probe->state, &header, sizeof header);
    return write_file(probe, path_of(probe->name, "state"), &probe->state);
}

/* Zeroed if the description is wrong, which playing will tell. */
static tw_probe_state describe(const Probe *probe, const tw_game *game) {
    tw_probe_state header = {0};
    tw_sim *sim = tw_sim_prepare(game, 0, NULL);
    if (sim != NULL) {
        header.state_size = game->state_size;
        header.title = tw_id_of(tw_game_of(sim)->title);
        header.sources = tw_hash_of_sources(probe->flags.sources);
        header.online_players = game->online.internal != NULL ? (uint32_t)tw_game_of(sim)->players : 0;
    }
    tw_sim_destroy(sim);
    return header;
}

static bool write_notes(Probe *probe, const tw_game *game) {
    bool noted = true;
    if (probe->task.describes_text) {
        tw_note_text_settings(game, probe->flags.sources, &probe->notes);
    } else if (probe->task.inspects_layout) {
        tw_note_layout(game, &probe->notes);
    } else {
        tw_sim *first = load_state(probe, game, probe->task.differing[0]);
        tw_sim *second = load_state(probe, game, probe->task.differing[1]);
        noted = first != NULL && second != NULL;
        if (noted) {
            tw_note_differences(first, second, &probe->notes);
        }
        tw_sim_destroy(first);
        tw_sim_destroy(second);
    }
    return noted && write_file(probe, path_of(probe->name, "notes"), &probe->notes) &&
           write_header(probe, probe->task.inspects_layout ? describe(probe, game) : (tw_probe_state){0});
}

static bool do_task(Probe *probe, const tw_game *game) {
    /* States are compared byte for byte, and a follower may start from its leader's. */
    probe->flags.records_unread = true;
    if (probe->task.describes_text || probe->task.inspects_layout || probe->task.differing[0][0] != '\0') {
        return write_notes(probe, game);
    }
    if (probe->task.makes_match) {
        return tw_random_match_play(game, &probe->flags, probe->hashes, &probe->error) &&
               write_header(probe, (tw_probe_state){0});
    }
    return probe->task.machine != TW_NO_MACHINE ? play_as_machine(probe, game)
                                                : open_probe(probe, game) && play(probe);
}

static void close_probe(Probe *probe) {
    tw_screen_close(&probe->screen);
    if (probe->backend != NULL) {
        probe->backend->destroy(probe->backend);
    }
    tw_match_machine_close(&probe->machine);
    tw_session_close(&probe->session);
    if (probe->hashes != NULL) {
        fclose(probe->hashes);
    }
    tw_drawn_phrases_free(&probe->drawn);
    tw_buffer_free(&probe->state);
    tw_buffer_free(&probe->notes);
    tw_buffer_free(&probe->noted_places);
    tw_buffer_free(&probe->leader_hashes);
    tw_buffer_free(&probe->task_file);
}

void tw_probe_take_over(const tw_program *description, const tw_game *game, int argc, char **argv) {
    if (argc < 4 || strcmp(argv[1], "--probe") != 0) {
        return;
    }
    tw_os_start(argc, &argv);
    /* The command says what the program is called, which is what finds its assets. */
    tw_game named = *game;
    named.name = game->name != NULL ? game->name : argv[3];
    named.internal.fields = description->fields;
    tw_edit_by_path = tw_set_field;
    Probe probe = {.name = argv[2]};
    bool played = tw_flags_parse(&probe.flags, argc - 3, argv + 3, &probe.error);
    probe.flags.sources = description->sources;
    played = played && read_task(&probe) && do_task(&probe, &named);
    if (!played) {
        fprintf(stderr, "%s\n", probe.error.message);
    }
    close_probe(&probe);
    exit(played ? 0 : TW_PROBE_FAILED);
}
