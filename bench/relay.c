/* The row `relay`: 250 rooms of four desktop players against the real relay, on loopback. Each has a socket
 * and a sealed connection of its own, and sends new input in every tick. `bench_relay SECONDS` runs for
 * longer. */
#define _GNU_SOURCE
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "language/language.h"
#include "net/client.h"
#include "net/dial.h"
#include "net/record.h"
#include "platform/os.h"

enum { ROOMS = 250, SEATS = 4, PLAYERS = ROOMS * SEATS, TICK_RATE = 60, INPUT_DELAY = 2 };
/* Players' frames are spread over a tick, as they would be. */
enum { PHASES = 16 };
enum { SETTLING_SECONDS = 10, USUAL_SECONDS = 60 };

typedef struct Player {
    tw_client client;
    uint32_t next_input;
    uint32_t log_read;
} Player;

typedef struct Reading {
    double seconds, cpu_seconds, megabytes;
    uint64_t ticks, inputs, packets_sent, packets_received; /* As all players have seen. */
} Reading;

static Player players[PLAYERS];
static Reading seen;
static tw_relay_list relays;
static pid_t relay;

static bool start_relay(const char *keys, tw_error *error) {
    char folder[TW_MAX_PATH] = ".";
    char program[2 * TW_MAX_PATH];
    tw_os_program_folder(folder, NULL);
    snprintf(program, sizeof program, "%s/tickwell-relay", folder);
    const char *const arguments[] = {program, "--listen", "127.0.0.1:0", "--keys",
                                     keys,    "--drain",  "0",           NULL};
    int ends[2];
    if (pipe(ends) != 0) {
        return tw_fail(error, "there is no pipe to be had");
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    const bool started = posix_spawn(&relay, program, &actions, NULL, (char *const *)arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    char line[512] = "";
    const bool is_named = started && read(ends[0], line, sizeof line - 1) > 0;
    close(ends[0]);
    line[strcspn(line, "\n")] = '\0';
    return is_named ? tw_relay_list_read(&relays, line, error)
                    : tw_fail(error, "%.400s did not start", program);
}

static Reading take_reading(void) {
    Reading reading = seen;
    reading.seconds = (double)tw_os_now() / 1e9;
    clockid_t clock;
    struct timespec used = {0};
    if (clock_getcpuclockid(relay, &clock) == 0 && clock_gettime(clock, &used) == 0) {
        reading.cpu_seconds = (double)used.tv_sec + (double)used.tv_nsec / 1e9;
    }
    char text[128];
    snprintf(text, sizeof text, "/proc/%d/statm", (int)relay);
    FILE *file = fopen(text, "r");
    if (file != NULL) {
        text[fread(text, 1, sizeof text - 1, file)] = '\0';
        reading.megabytes = strtod(text + strcspn(text, " "), NULL) * getpagesize() / 1e6;
        fclose(file);
    }
    for (int i = 0; i < PLAYERS; i++) {
        reading.packets_sent += players[i].client.packets_sent;
        reading.packets_received += players[i].client.packets_received;
    }
    return reading;
}

static tw_pipe *dial(void *user, tw_error *error) {
    (void)user;
    return tw_dial(&relays.names[0], error);
}

static void enter(int index, uint64_t now) {
    const tw_client *maker = &players[index - index % SEATS].client;
    tw_client_desc desc = {dial, .seats = 1, .tick_rate = TICK_RATE, .capacity = SEATS, .wait_for = SEATS};
    if (index % SEATS == 0 || maker->phase == TW_CLIENT_IN_ROOM) {
        desc.code = maker->desc.code;
        tw_client_open(&players[index].client, desc, now);
    }
}

static bool play_frame(Player *player, uint64_t now, tw_error *error) {
    tw_client *client = &player->client;
    tw_client_receive(client, now);
    tw_client_say_ready(client);
    for (tw_record record; tw_record_read(tw_inflow_bytes(&client->log), &player->log_read, &record);) {
        seen.ticks += record.kind == TW_RECORD_TICK;
        seen.inputs += record.kind == TW_RECORD_INPUT;
    }
    double arrival;
    if (tw_client_arrival_tick(client, TICK_RATE, now, &arrival)) {
        for (; player->next_input <= arrival + INPUT_DELAY; player->next_input++) {
            tw_client_say_input(client, player->next_input, (tw_bytes){(const uint8_t *)&now, 4});
        }
    }
    tw_client_send(client, now);
    return client->phase <= TW_CLIENT_IN_ROOM ||
           tw_fail(error, "a player lost the room. %.400s", tw_phrase_to_text(client->words.message).message);
}

static bool play(uint64_t seconds, tw_error *error) {
    const uint64_t start = tw_os_now();
    for (uint64_t step = 0; tw_os_now() - start < seconds * TW_SECOND; step++) {
        tw_os_sleep_until(start + step * TW_SECOND / TICK_RATE / PHASES);
        for (int i = (int)(step % PHASES); i < PLAYERS; i += PHASES) {
            if (players[i].client.desc.dial == NULL) {
                enter(i, tw_os_now());
            } else if (!play_frame(&players[i], tw_os_now(), error)) {
                return false;
            }
        }
    }
    return true;
}

static bool measure(uint64_t seconds, tw_error *error) {
    if (!play(SETTLING_SECONDS, error)) {
        return false;
    }
    const Reading early = take_reading();
    if (!play(seconds, error)) {
        return false;
    }
    const Reading late = take_reading();
    const double player_seconds = (late.seconds - early.seconds) * PLAYERS;
    const double ticks = (double)(late.ticks - early.ticks) / player_seconds;
    const double inputs = (double)(late.inputs - early.inputs) / player_seconds / SEATS;
    const double sent = (double)(late.packets_sent - early.packets_sent) / player_seconds;
    fprintf(stderr,
            "# relay: each second a player saw %.1f ticks and %.1f inputs a seat, sent %.1f packets and got "
            "%.1f\n",
            ticks, inputs, sent, (double)(late.packets_received - early.packets_received) / player_seconds);
    if (ticks < 0.98 * TICK_RATE || inputs < 0.98 * TICK_RATE || sent < 0.9 * TICK_RATE) {
        return tw_fail(error, "the players or the relay did not keep up, so there is no figure");
    }
    printf("relay-core\t%.2f %%\t-\t-\nrelay-memory-early\t%.2f MB\t-\t-\nrelay-memory-late\t%.2f MB\t-\t-\n",
           100 * (late.cpu_seconds - early.cpu_seconds) / (late.seconds - early.seconds), early.megabytes,
           late.megabytes);
    return true;
}

int main(int argc, char **argv) {
    const uint64_t seconds = argc > 1 ? strtoull(argv[1], NULL, 10) : USUAL_SECONDS;
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    char keys[64] = "/tmp/tickwell-bench-XXXXXX";
    tw_error error = {"Usage: bench_relay [SECONDS]"};
    const bool measured = seconds > 0 &&
                          (mkdtemp(keys) != NULL || tw_fail(&error, "/tmp can't be written")) &&
                          start_relay(keys, &error) && measure(seconds, &error);
    if (relay != 0) {
        kill(relay, SIGTERM);
        waitpid(relay, NULL, 0);
    }
    char file[2 * sizeof keys];
    snprintf(file, sizeof file, "%s/keys.pem", keys);
    remove(file);
    remove(keys);
    if (!measured) {
        fprintf(stderr, "relay: %s\n", error.message);
    }
    return measured ? 0 : 1;
}
