#include "live_hosts.h"

#include <string.h>

#include "base/text.h"
#include "common/build_feed.h"
#include "language/language.h"
#include "online/room_flags.h"
#include "platform/interrupt.h"
#include "platform/machine.h"

enum { STEP_MILLISECONDS = 10, PATIENCE_SECONDS = 10 };

static const char *program_name(void) {
    return strcmp(tw_os_name(), "windows") == 0 ? "tickwell-live.exe" : "tickwell-live";
}

bool tw_live_hosts_set_network(tw_live_hosts *hosts, const char *text, tw_error *error) {
    hosts->network = text;
    return text[0] != '\0' ? tw_bad_network_read(text, &(tw_bad_network){0}, error)
                           : tw_fail(error, "--net needs a value: --net delay=MS,jitter=MS,loss=PERCENT");
}

bool tw_live_hosts_find(const tw_live_hosts *hosts, tw_error *error) {
    const char *home = hosts->builder->home;
    return tw_path_exists(home, program_name()) ||
           tw_fail(error,
                   "%s is not in %s; it is built and installed with this program, on Linux and with MinGW",
                   program_name(), home);
}

/* How many words it has, if it is for a file that only the first player may write; or else none. */
static int count_first_players_words(const char *flag) {
    static const char *const names[] = {"--record", "--options",  "--screenshot", "--audio-out",
                                        "--gif",    "--gif-from", "--trace"};
    const size_t length = strcspn(flag, "=");
    for (int i = 0; i < TW_COUNT(names); i++) {
        if (tw_text_is_word(flag, length, names[i])) {
            return flag[length] == '=' ? 1 : 2;
        }
    }
    return 0;
}

static void add_room_flags(const tw_live_hosts *hosts, tw_command_line *line) {
    tw_command_line_add(line, TW_LIVE_PLAYER_FLAG "%d/%d", hosts->started + 1, hosts->players);
    tw_command_line_add(line, "--relay=%s", tw_relay_name_write(&hosts->relay_name).text);
    tw_command_line_add(line, "--net=%s", hosts->network);
    if (hosts->started == 0) {
        tw_command_line_add(line, "--host");
        tw_command_line_add(line, "--wait-for=%d", hosts->players);
    } else {
        tw_command_line_add(line, "--join=%s", tw_own_relay_code(hosts->relay).text);
    }
}

static bool is_next_due(const tw_live_hosts *hosts) {
    return hosts->started == 0 ||
           (hosts->started < hosts->players && tw_own_relay_players(hosts->relay) >= hosts->started);
}

bool tw_live_hosts_start(tw_live_hosts *hosts, tw_error *error) {
    if (!is_next_due(hosts)) {
        return true;
    }
    if (hosts->started == 0) {
        hosts->end = (tw_child_end){0};
        tw_feed_write(hosts->builder->feed, TW_FEED_PLAY, tw_os_now(), "");
        if (hosts->players > 0 &&
            (hosts->relay = tw_own_relay_start(false, &hosts->relay_name, error)) == NULL) {
            *error = tw_phrase_to_text(error->message);
            return false;
        }
    }
    tw_command_line line = {0};
    tw_command_line_add(&line, "%s/%s", hosts->builder->home, program_name());
    tw_command_line_add(&line, "%s", hosts->builder->feed_path);
    if (hosts->players > 0) {
        add_room_flags(hosts, &line);
    }
    for (int i = 0; i < hosts->flag_count;) {
        const int skipped = hosts->started > 0 ? count_first_players_words(hosts->flags[i]) : 0;
        if (skipped == 0) {
            tw_command_line_add(&line, "%s", hosts->flags[i++]);
        }
        i += skipped;
    }
    hosts->children[hosts->started] = tw_command_line_start(&line, &(tw_child_desc){0}, error);
    return hosts->children[hosts->started++] != NULL;
}

static bool calls_for_restart(const tw_child_end *end) {
    return end->status == TW_LIVE_CRASHED || end->status == TW_LIVE_OUTDATED;
}

/* Returns how many still run. */
static int reap(tw_live_hosts *hosts, int milliseconds) {
    int running = 0;
    for (int i = 0; i < hosts->started; i++) {
        tw_child_end end;
        if (hosts->children[i] != NULL &&
            tw_child_wait(hosts->children[i], running == 0 ? milliseconds : 0, NULL, &end)) {
            tw_child_free(hosts->children[i]);
            hosts->children[i] = NULL;
            const bool matters_more =
                hosts->end.status == 0 || (calls_for_restart(&end) && !calls_for_restart(&hosts->end));
            hosts->end = matters_more ? end : hosts->end;
        }
        running += hosts->children[i] != NULL;
    }
    return running;
}

void tw_live_hosts_stop(tw_live_hosts *hosts) {
    if (hosts->started > 0) {
        tw_feed_write(hosts->builder->feed, TW_FEED_QUIT, tw_os_now(), "");
    }
    const int interrupts = tw_os_interrupts();
    for (int waited = 0; reap(hosts, STEP_MILLISECONDS) > 0; waited += STEP_MILLISECONDS) {
        const bool gives_up = tw_os_interrupts() > interrupts || waited > PATIENCE_SECONDS * 1000;
        for (int i = 0; gives_up && i < hosts->started; i++) {
            if (hosts->children[i] != NULL) {
                tw_child_stop(hosts->children[i], true);
            }
        }
    }
    tw_own_relay_stop(hosts->relay);
    hosts->relay = NULL;
    hosts->started = 0;
}

bool tw_live_hosts_wait(tw_live_hosts *hosts, int milliseconds) {
    const int running = reap(hosts, milliseconds);
    /* Without one of them, the others would wait for ever for the match to begin. */
    hosts->has_met =
        hosts->started >= hosts->players &&
        (hosts->has_met || hosts->relay == NULL || tw_own_relay_players(hosts->relay) == hosts->players);
    const bool is_over =
        running == 0 || calls_for_restart(&hosts->end) || (running < hosts->started && !hosts->has_met);
    if (is_over) {
        tw_live_hosts_stop(hosts);
    }
    return is_over;
}
