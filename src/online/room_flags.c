#include "online/room_flags.h"

#include "base/text.h"

enum { LONGEST_DELAY = 5000 };

static bool read_part(char *part, tw_bad_network *network) {
    char *value = strchr(part, '=');
    if (value == NULL) {
        return false;
    }
    *value++ = '\0';
    const bool is_loss = tw_text_same(tw_text_trim(part), "loss");
    char *unit = strstr(value, is_loss ? "%" : "ms");
    if (unit != NULL && strlen(unit) == (is_loss ? 1 : 2)) {
        *unit = '\0';
    }
    double number;
    if (!tw_text_to_number(tw_text_trim(value), &number) || number < 0 ||
        number > (is_loss ? 100 : LONGEST_DELAY)) {
        return false;
    }
    const bool is_delay = tw_text_same(tw_text_trim(part), "delay");
    if (is_loss) {
        network->loss = (float)(number / 100);
    } else {
        *(is_delay ? &network->delay : &network->jitter) = (uint32_t)(number + 0.5);
    }
    return is_loss || is_delay || tw_text_same(tw_text_trim(part), "jitter");
}

bool tw_bad_network_read(const char *text, tw_bad_network *network, tw_error *error) {
    for (const char *rest = text; *rest != '\0';) {
        const size_t length = strcspn(rest, ",");
        char part[64] = "";
        memcpy(part, rest, length < sizeof part ? length : 0);
        if (!read_part(part, network)) {
            return tw_fail(error,
                           "--net takes delay=MS,jitter=MS,loss=PERCENT, with times up to %d, not \"%.80s\"",
                           LONGEST_DELAY, text);
        }
        rest += length + (rest[length] == ',');
    }
    return true;
}

static int count_players(const tw_game *game) {
    int players = tw_max_int(game->players, 1);
    for (int i = 0; i < game->actions.count; i++) {
        players = tw_max_int(players, game->actions.rows[i].player + 1);
    }
    return players;
}

static bool read_count(tw_flag_number flag, const char *name, int players, int *count, tw_error *error) {
    *count = flag.given ? (int)(flag.value & 0xFF) : *count;
    return !flag.given || (flag.value >= 1 && flag.value <= (uint64_t)players) ||
           tw_fail(error, "%s takes a number from 1 to the game's %d players", name, players);
}

static bool read_request(tw_room_settings *settings, const tw_flags *flags, int players, tw_error *error) {
    const tw_room_flags *room = &flags->room;
    const char *code = room->join != NULL ? room->join : room->watch;
    tw_room_request *request = &settings->request;
    *request = (tw_room_request){room->lan            ? TW_MAKE_LAN_ROOM
                                 : room->host         ? TW_MAKE_ROOM
                                 : room->join != NULL ? TW_JOIN_ROOM
                                                      : TW_WATCH_ROOM,
                                 .seats = 1};
    if (room->host + (room->join != NULL) + (room->watch != NULL) > 1) {
        return tw_fail(error, "only one of --host, --join and --watch can be given");
    }
    if (!room->host && (room->wait_for.given || room->lan)) {
        return tw_fail(error, "%s needs --host", room->lan ? "--lan" : "--wait-for");
    }
    if (tw_flags_enter_room(flags) &&
        (flags->replay != NULL || flags->timeline || (flags->headless && flags->gif != NULL))) {
        return tw_fail(
            error,
            "a match can't go with --replay, --timeline or a headless --gif; record it, and replay that");
    }
    if (code != NULL && !tw_room_code_read(code, &request->code)) {
        return tw_fail(error, "\"%.80s\" is no room's code, which has %d letters and digits", code,
                       TW_CODE_LENGTH);
    }
    if (tw_flags_enter_room(flags) && !room->lan && request->code.text[0] != TW_LAN_LETTER &&
        settings->relays.count == 0) {
        return tw_fail(
            error, "this game knows no relay; name one with --relay ADDRESS:PORT/KEY, as \"tickwell relay\" "
                   "prints it, or use --host --lan");
    }
    /* With nobody to choose "Start", it starts by itself. */
    request->wait_for = !tw_flags_attended(flags);
    return read_count(room->seats, "--seats", players, &request->seats, error) &&
           read_count(room->wait_for, "--wait-for", players, &request->wait_for, error);
}

bool tw_room_settings_read(tw_room_settings *settings, const tw_flags *flags, const tw_game *game,
                           tw_error *error) {
    const char *relays = flags->room.relay != NULL           ? flags->room.relay
                         : tw_this_executable.relays != NULL ? tw_this_executable.relays
                                                             : game->online.relays;
    *settings = (tw_room_settings){0};
    return (relays == NULL || tw_relay_list_read(&settings->relays, relays, error)) &&
           (flags->room.net == NULL || tw_bad_network_read(flags->room.net, &settings->network, error)) &&
           read_request(settings, flags, count_players(game), error);
}
