/* A game as a process: its arguments, debug files, back end, and exit status. */
#include "app/program.h"

#include "app/tools.h"
#include "base/log.h"
#include "local/identity.h"
#include "platform/os.h"
#include "sim/edit.h"

enum { STATUS_SUCCESS, STATUS_FAILURE, STATUS_WRONG_CALL };

/* On the heap, since on the web the loop goes on after tw_run has returned. */
typedef struct Program {
    char name[256];
    tw_identity identity;
    tw_game game;
    tw_flags flags;
    tw_backend *backend;
    tw_app app;
    FILE *log;
    FILE *memory_log;
} Program;

#ifdef TW_DEBUG
static FILE *open_debug_file(const tw_tools *tools, const char *name) {
    char path[TW_MAX_PATH];
    snprintf(path, sizeof path, "%s/%s", tools != NULL && tools->log_folder != NULL ? tools->log_folder : ".",
             name);
    return tw_os_open_private(path, "wb", NULL);
}

static void start_debug_files(Program *program) {
    program->log = open_debug_file(program->flags.tools, "game.log");
    program->memory_log = open_debug_file(program->flags.tools, "memory.log");
    tw_log_start(program->log, tw_os_now);
    tw_memory_log_start(program->memory_log);
}

static void stop_debug_files(Program *program) {
    tw_memory_log_stop();
    tw_log_stop();
    if (program->memory_log != NULL) {
        fclose(program->memory_log);
    }
    if (program->log != NULL) {
        fclose(program->log);
    }
}
#else
#define start_debug_files(program) ((void)0)
#define stop_debug_files(program) ((void)0)
#endif

static int end_program(Program *program, const tw_error *failure) {
    tw_backend *backend = program->backend;
    if (failure != NULL) {
        TW_LOG("error: %s", failure->message);
        fprintf(stderr, "%s: %s\n", program->name, failure->message);
    }
    if (backend != NULL && failure != NULL && tw_flags_attended(&program->flags)) {
        backend->close_window(backend);
        backend->show_error(backend, program->game.title != NULL ? program->game.title : program->name,
                            failure->message);
    }
    if (backend != NULL) {
        backend->destroy(backend);
    }
    int status = failure != NULL ? STATUS_FAILURE : STATUS_SUCCESS;
    stop_debug_files(program);
    tw_free(program, sizeof *program);
    return status;
}

static bool frame(void *user) {
    return tw_app_frame(&((Program *)user)->app);
}

static int finish(void *user) {
    Program *program = user;
    return end_program(program, tw_app_close(&program->app) ? NULL : &program->app.error);
}

static tw_started_program over_with(int status) {
    return (tw_started_program){.status = status};
}

static void prepare_user_folder(Program *program) {
    if (tw_flags_for_player(&program->flags)) {
        tw_identity_prepare_folder(&program->identity, &program->game);
    }
}

static tw_started_program launch(Program *program) {
    start_debug_files(program);
    tw_error error;
    if (program->flags.print_options) {
        prepare_user_folder(program);
        bool printed = tw_profile_print_options(&program->game, tw_flags_driver(&program->flags),
                                                program->flags.options, stdout, &error);
        return over_with(end_program(program, printed ? NULL : &error));
    }
    program->backend =
        program->flags.headless ? tw_backend_create_headless(&error) : tw_backend_create_native(&error);
    if (program->backend == NULL) {
        tw_fail(&error, "%s. To run with no window, pass --headless.", error.message);
        return over_with(end_program(program, &error));
    }
    prepare_user_folder(program);
    if (!tw_app_open(&program->app, &program->game, &program->flags, program->backend)) {
        return over_with(finish(program));
    }
    return (tw_started_program){&program->app, {frame, finish, program}};
}

static void print_help(const Program *program) {
    const tw_game *game = &program->game;
    tw_flags_print_help(stdout, program->name, game->title != NULL ? game->title : program->name,
                        game->online.internal != NULL);
    char user_folder[TW_MAX_PATH];
    char folder[TW_MAX_PATH];
    if (tw_os_user_folder(program->identity.text, user_folder, NULL) &&
        tw_recent_runs_folder(user_folder, folder, NULL)) {
        printf("\nThe last %d runs with a window, up to %d MiB in all, are recorded in %s\n", TW_RECENT_RUNS,
               TW_RECENT_RUNS_BYTES >> 20, folder);
    }
}

/* With nobody to steer it and nothing asked of it, the timeline would only slow a run down. */
static bool choose_tools(tw_flags *flags, const tw_tools *tools, tw_error *error) {
    bool asked = flags->timeline || flags->gif != NULL || flags->trace != NULL;
    bool reloads = tools != NULL && tools->reloads_code;
    flags->tools = asked || !flags->headless || reloads ? tools : NULL;
    /* A headless run has nobody's typing in it, and no `draw` to ask for what a replay's will. */
    flags->records_unread = flags->headless || reloads;
    flags->state_printer = tools != NULL ? tools->print_state : NULL;
    return (!asked && !flags->print_state) || tools != NULL ||
           tw_fail(error,
                   "this build has no timeline; use a Debug one, or give tickwell_add_game TIMELINE ON");
}

static bool check_room_flags(const tw_flags *flags, const tw_game *game, tw_error *error) {
    return game->online.internal != NULL
               ? game->online.internal()->check_flags(flags, game, error)
               : !flags->room.is_any_given ||
                     tw_fail(error, "this game does not go online; TW_GAME needs .online = TW_ONLINE()");
}

tw_started_program tw_program_start(const tw_program *description, const tw_game *game, int argc,
                                    char **argv) {
    if (description->probe != NULL) {
        description->probe(description, game, argc, argv);
    }
    tw_os_start(argc, &argv);
    Program *program = tw_alloc(sizeof *program);
    if (program == NULL) {
        fputs("There is not enough memory to start.\n", stderr);
        return over_with(STATUS_FAILURE);
    }
    tw_flags_program_name(program->name, sizeof program->name, argc, argv);
    program->game = *game;
    program->game.name = game->name != NULL ? game->name : program->name;
    program->identity = tw_identity_of(game, description, program->name);
    program->game.internal.identity = program->identity.text;
    program->game.internal.fields = description->fields;
    tw_edit_by_path = description->tools != NULL ? description->tools->set_field : NULL;

    tw_error error;
    bool understood = tw_flags_parse(&program->flags, argc, argv, &error) &&
                      choose_tools(&program->flags, description->tools, &error) &&
                      check_room_flags(&program->flags, game, &error);
    program->flags.sources = description->sources;
    if (understood && !program->flags.help) {
        return launch(program);
    }
    if (understood) {
        print_help(program);
    } else {
        fprintf(stderr, "%s: %s\nTry \"%s --help\".\n", program->name, error.message, program->name);
    }
    tw_free(program, sizeof *program);
    return over_with(understood ? STATUS_SUCCESS : STATUS_WRONG_CALL);
}

int tw_program_run(const tw_program *description, const tw_game *game, int argc, char **argv) {
    tw_started_program program = tw_program_start(description, game, argc, argv);
    return program.app != NULL ? program.app->backend->run(program.app->backend, program.loop)
                               : program.status;
}

int tw_run(const tw_game *game, int argc, char **argv) {
    return tw_program_run(&tw_this_program, game, argc, argv);
}
