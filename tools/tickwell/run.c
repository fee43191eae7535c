/* `tickwell run`: keeps a game built, and runs it in the live host, which is another process. A build then
 * never holds up a frame, and a game that is stopped in a debugger never holds up a build. */
#include <string.h>

#include <tickwell/memory.h>

#include "app/flags.h"
#include "base/text.h"
#include "command.h"
#include "common/build_feed.h"
#include "live_hosts.h"
#include "platform/interrupt.h"

enum { STEP_MILLISECONDS = 10 };

/* Two homes in one country, each with its own way to a relay. */
#define USUAL_NETWORK "delay=25,jitter=5,loss=1"

typedef struct Runner {
    const char *folder;
    tw_builder builder;
    tw_flags flags;
    tw_live_hosts hosts;
    int tried; /* How many libraries there had been when a host last ended in a crash. */
} Runner;

/* The host has said why it failed, unless it was killed. */
static tw_outcome outcome_of(const tw_child_end *end, tw_error *error) {
    if (end->status == 0) {
        return TW_DONE;
    }
    tw_fail(error, "the game ended with %s", end->status == TW_LIVE_CRASHED ? "a crash" : end->text);
    return TW_FAILED;
}

/* Whether a failure should wait for a fix. */
static bool is_attended(const Runner *runner) {
    return !runner->flags.headless && !runner->flags.help && !runner->flags.print_options;
}

static tw_outcome supervise(Runner *runner, tw_error *error) {
    tw_builder *builder = &runner->builder;
    tw_live_hosts *hosts = &runner->hosts;
    bool waiting = false;
    while (tw_os_interrupts() == 0) {
        tw_builder_work(builder, STEP_MILLISECONDS);
        if (builder->libraries > runner->tried && !tw_live_hosts_start(hosts, error)) {
            return TW_FAILED;
        }
        if (hosts->started > 0 &&
            tw_live_hosts_wait(hosts, builder->running != NULL ? 0 : STEP_MILLISECONDS)) {
            if (hosts->end.status == TW_LIVE_OUTDATED) {
                fputs("The match can't take that edit, so all the players start again.\n", stderr);
                continue;
            }
            if (hosts->end.status != TW_LIVE_CRASHED || !is_attended(runner)) {
                return outcome_of(&hosts->end, error);
            }
            runner->tried = builder->libraries;
        }
        bool idle = hosts->started == 0 && builder->running == NULL;
        if (idle && !is_attended(runner)) {
            tw_fail(error, "%s: the build failed", builder->project.folder);
            return TW_FAILED;
        }
        if (idle && !waiting) {
            fputs("Waiting for a fix. Ctrl+C gives up.\n", stderr);
        }
        if (idle) {
            tw_os_sleep_until(tw_os_now() + (uint64_t)STEP_MILLISECONDS * 1000000);
        }
        waiting = idle;
    }
    if (hosts->started == 0) {
        tw_fail(error, "stopped while the game was not running");
        return TW_FAILED;
    }
    tw_live_hosts_stop(hosts);
    return outcome_of(&hosts->end, error);
}

static bool read_players(tw_live_hosts *hosts, const char *value, tw_error *error) {
    uint64_t count;
    const bool read = tw_text_to_count(value, &count) && count >= 2 && count <= TW_MAX_PLAYERS;
    hosts->players = read ? (int)count : 0;
    return read || tw_fail(error, "--players takes a number from 2 to %d, not \"%s\"", TW_MAX_PLAYERS, value);
}

/* Those before any "--". */
static bool read_own_arguments(Runner *runner, int count, char **arguments, tw_error *error) {
    for (int i = 0; i < count; i++) {
        const char *word = arguments[i];
        const size_t length = strcspn(word, "=");
        const bool is_network = tw_text_is_word(word, length, "--net");
        if (is_network || tw_text_is_word(word, length, "--players")) {
            const char *value = word[length] == '=' ? word + length + 1 : ++i < count ? arguments[i] : "";
            if (!(is_network ? tw_live_hosts_set_network : read_players)(&runner->hosts, value, error)) {
                return false;
            }
        } else if (word[0] == '-') {
            return tw_fail(error, "the game's flags go after \"--\", as in: tickwell run -- %s", word);
        } else if (runner->folder != NULL) {
            return tw_fail(error, "run takes one folder, and \"%s\" is a second", word);
        } else {
            runner->folder = word;
        }
    }
    return true;
}

static bool check_players(Runner *runner, tw_error *error) {
    const tw_flags *flags = &runner->flags;
    tw_live_hosts *hosts = &runner->hosts;
    if (hosts->players == 0) {
        return hosts->network == NULL ||
               tw_fail(error, "--net needs --players; the game's own --net goes after \"--\"");
    }
    hosts->network = hosts->network != NULL ? hosts->network : USUAL_NETWORK;
    if (flags->room.is_any_given) {
        return tw_fail(error, "--players makes a room of its own, so it can't go with the game's flags for "
                              "rooms; its --net goes before \"--\"");
    }
    return (flags->replay == NULL && !flags->timeline && !flags->help && !flags->print_options) ||
           tw_fail(error,
                   "--players can't go with the game's --replay, --timeline, --help or --print-options");
}

static bool read_arguments(Runner *runner, int count, char **arguments, tw_error *error) {
    int own = 0;
    while (own < count && strcmp(arguments[own], "--") != 0) {
        own++;
    }
    if (own < count) {
        runner->hosts.flags = arguments + own + 1;
        runner->hosts.flag_count = count - own - 1;
    }
    /* The game's too, now and not after a build. The "--" stands where a program's name would. */
    return read_own_arguments(runner, own, arguments, error) &&
           tw_flags_parse(&runner->flags, count - own, arguments + own, error) &&
           check_players(runner, error);
}

static tw_outcome run(int count, char **arguments, tw_error *error) {
    Runner *runner = tw_alloc(sizeof *runner);
    if (runner == NULL) {
        tw_fail(error, "there is not enough memory");
        return TW_FAILED;
    }
    tw_outcome outcome = TW_WRONG_CALL;
    if (read_arguments(runner, count, arguments, error)) {
        tw_os_catch_interrupts();
        runner->hosts.builder = &runner->builder;
        const bool opened = tw_builder_open(&runner->builder, runner->folder, error) &&
                            tw_live_hosts_find(&runner->hosts, error);
        outcome = opened ? supervise(runner, error) : TW_FAILED;
        tw_live_hosts_stop(&runner->hosts);
        tw_builder_close(&runner->builder);
    }
    tw_free(runner, sizeof *runner);
    return outcome;
}

const tw_command tw_command_run = {
    "run", "[DIR] [--players N [--net SETTINGS]] [-- GAME FLAGS]",
    "Runs a game, and takes in its code and assets as they are saved.",
    "DIR holds the game's CMakeLists.txt, and is the working folder by default. \"tickwell run -- --help\"\n"
    "lists the game's flags. F1 opens the timeline.\n\n"
    "New code takes over the running state. If that can't be carried over, the game starts again and the\n"
    "recorded input is run through the new code. After a compile error the old code goes on, and after\n"
    "a crash the game waits at its last good tick. With --headless, a crash ends it with status 1.\n\n"
    "  --players N      For an online game: opens N windows, which play one match on this machine.\n"
    "                   A saved edit reaches them all.\n"
    "  --net SETTINGS   Each one's network, each way: delay=MS,jitter=MS,loss=PERCENT. By default,\n"
    "                   " USUAL_NETWORK ".\n",
    run};
