/* The lobby's pages. Each lists its rows, and returns the page to show next. */
#include <stdio.h>

#include <tickwell/scene.h>

#include "online/lobby.h"
#include "platform/room_link.h"

static tw_lobby_page enter_room(tw_lobby *lobby, tw_room_wish wish, tw_room_code code) {
    tw_online_enter(lobby->online, (tw_room_request){wish, code, 1 + lobby->extra_seats});
    return TW_PAGE_CONNECTING;
}

static void list_name(tw_sim *sim, tw_lobby *lobby, tw_menu *menu) {
    tw_online_side *online = lobby->online;
    lobby->name = lobby->was_typing ? lobby->name : online->ticket.name;
    tw_menu_text(sim, menu, "Your name", lobby->name.text, sizeof lobby->name.text);
    if (lobby->was_typing && !tw_menu_is_typing(menu)) {
        tw_online_rename(
            online, tw_name_from((tw_bytes){(const uint8_t *)lobby->name.text, strlen(lobby->name.text)}));
    }
}

static tw_lobby_page list_home(tw_sim *sim, tw_lobby *lobby, tw_menu *menu) {
    static const char counts[] = "1|2|3|4|5|6|7|8";
    const bool has_relay = lobby->online->settings.relays.count > 0;
    const int most_seats = tw_game_of(sim)->players - 1;
    tw_lobby_page page = TW_PAGE_HOME;
    tw_menu_begin(sim, menu, &lobby->style, "Play online");
    if (has_relay && tw_menu_button(menu, "Make a room")) {
        page = enter_room(lobby, TW_MAKE_ROOM, (tw_room_code){""});
    }
    if (tw_has_lan() && tw_menu_button(menu, "Make a LAN room")) {
        page = enter_room(lobby, TW_MAKE_LAN_ROOM, (tw_room_code){""});
    }
    if (has_relay || tw_has_lan()) {
        page = tw_menu_button(menu, "Join a room") ? TW_PAGE_CODE : page;
        list_name(sim, lobby, menu);
    } else {
        tw_menu_note(menu, "This copy of the game knows no relay, so it can't go online.");
    }
    if (most_seats > 1 && (has_relay || tw_has_lan())) {
        char choices[sizeof counts];
        snprintf(choices, sizeof choices, "%.*s", 2 * most_seats - 1, counts);
        tw_menu_list(menu, "Players here", &lobby->extra_seats, choices);
    }
    return tw_menu_button(menu, "Back") || tw_menu_back(menu) ? TW_PAGE_CLOSED : page;
}

static tw_lobby_page list_code(tw_sim *sim, tw_lobby *lobby, tw_menu *menu) {
    tw_menu_begin(sim, menu, &lobby->style, "Join a room");
    tw_menu_field(sim, menu, "Code", lobby->code, sizeof lobby->code, TW_KEYBOARD_CODE);
    tw_room_code code;
    const bool is_code = tw_room_code_read(lobby->code, &code);
    if (lobby->listed != TW_PAGE_CODE && !is_code) {
        tw_menu_start_typing(menu);
    } else if (lobby->was_typing && !tw_menu_is_typing(menu) && is_code) {
        menu->focus = 1;
    }
    if (!is_code && !tw_menu_is_typing(menu)) {
        tw_menu_note(menu, "A code has 7 letters and digits, and no vowels. The room's maker can see it.");
    }
    if (is_code && tw_menu_button(menu, "Join")) {
        return enter_room(lobby, TW_JOIN_ROOM, code);
    }
    if (is_code && tw_menu_button(menu, "Watch")) {
        return enter_room(lobby, TW_WATCH_ROOM, code);
    }
    return tw_menu_button(menu, "Back") || tw_menu_back(menu) ? TW_PAGE_HOME : TW_PAGE_CODE;
}

static tw_lobby_page leave(tw_lobby *lobby) {
    tw_online_leave(lobby->online);
    return TW_PAGE_HOME;
}

static tw_lobby_page list_connecting(tw_sim *sim, tw_lobby *lobby, tw_menu *menu) {
    tw_menu_begin(sim, menu, &lobby->style, "Connecting...");
    return tw_menu_button(menu, "Cancel") || tw_menu_back(menu) ? leave(lobby) : TW_PAGE_CONNECTING;
}

static bool list_member(const tw_sim *sim, tw_menu *menu, const tw_client *client,
                        const tw_roster_entry *entry) {
    static const char *const troubles[] = {[TW_JOINING] = TW_TRANSLATABLE("joining"),
                                           [TW_SILENT] = TW_TRANSLATABLE("lagging"),
                                           [TW_DROPPED] = TW_TRANSLATABLE("dropped")};
    const int seats = (int)tw_count_seats(entry->seats);
    const char *name = tw_verbatim(sim, "%s", tw_roster_name(entry).text);
    if (seats > 1) {
        name = TW_PHRASE(sim, "{name} +{others}", TW_PHRASE_ARG("name", name),
                         TW_NUMBER_ARG("others", seats - 1));
    }
    const char *label = entry->id == client->id ? TW_PHRASE(sim, "{name} (you)", TW_PHRASE_ARG("name", name))
                        : entry->id == client->roster.host
                            ? TW_PHRASE(sim, "{name} (host)", TW_PHRASE_ARG("name", name))
                            : name;
    const char *detail = troubles[entry->presence] != NULL           ? troubles[entry->presence]
                         : seats == 0 && entry->name.text[0] != '\0' ? TW_TRANSLATABLE("watching")
                         : entry->ping >= 0 ? TW_PHRASE(sim, "{ping} ms", TW_NUMBER_ARG("ping", entry->ping))
                                            : "";
    return tw_menu_item(menu, label, detail);
}

static const char *room_note(const tw_sim *sim, const tw_lobby *lobby) {
    const tw_online_side *online = lobby->online;
    const tw_visit *visit = online->visit;
    const char *code = visit->client.desc.code.text;
    const char *page = tw_app_game(online->app)->online.page;
    if (tw_client_is_in_trouble(&visit->client, tw_os_now())) {
        return TW_TRANSLATABLE("Connection interrupted. Trying again...");
    }
    if ((visit->client.roster.flags & TW_ROOM_DRAINING) != 0) {
        return TW_TRANSLATABLE("The relay will shut down soon. Make a new room when you can.");
    }
    if (lobby->has_copied_link || visit->is_playing) {
        return lobby->has_copied_link ? TW_TRANSLATABLE("Paste the link to a friend.") : "";
    }
    if (!tw_visit_is_host(visit)) {
        return TW_TRANSLATABLE("Waiting for the host to start.");
    }
    if (code[0] == TW_LAN_LETTER) {
        return TW_PHRASE(sim, "Friends on this network join with the code {code}.",
                         TW_TEXT_ARG("code", code));
    }
    return page != NULL && !tw_room_link_exists()
               ? TW_PHRASE(sim, "Friends join with the code, or at {link}",
                           TW_PHRASE_ARG("link", tw_verbatim(sim, "%s#room=%s", page, code)))
               : TW_PHRASE(sim, "Friends join with the code {code}, now or later.",
                           TW_TEXT_ARG("code", code));
}

static void list_evidence(const tw_online_side *online, tw_menu *menu) {
    tw_backend *backend = online->app->backend;
    if (online->evidence.size > 0 && tw_menu_button(menu, "Save a desync report")) {
        backend->offer_file(backend, "desync.state", online->evidence.bytes, online->evidence.size);
    }
}

/* Those who are in come last, so that a row is not pulled from under the focus when somebody joins. */
static tw_lobby_page list_room(tw_sim *sim, tw_lobby *lobby, tw_menu *menu) {
    tw_visit *visit = lobby->online->visit;
    tw_client *client = &visit->client;
    const bool is_host = tw_visit_is_host(visit);
    tw_lobby_page page = TW_PAGE_ROOM;
    tw_menu_begin(sim, menu, &lobby->style,
                  TW_PHRASE(sim, "Room {code}", TW_TEXT_ARG("code", client->desc.code.text)));
    tw_menu_note(menu, room_note(sim, lobby));
    if (visit->is_playing && (tw_menu_button(menu, "Resume") || tw_menu_back(menu))) {
        page = TW_PAGE_CLOSED;
    } else if (!visit->is_playing && (is_host || visit->is_maker) && tw_menu_button(menu, "Start")) {
        tw_client_say(client, TW_SAY_BEGIN, (tw_bytes){0});
    }
    if (tw_room_link_exists() && tw_menu_button(menu, "Copy the link")) {
        tw_room_link_copy();
        lobby->has_copied_link = true;
    }
    if (!visit->is_playing) {
        list_name(sim, lobby, menu);
    } else if (tw_menu_button(menu, "Options")) {
        tw_scene_push(sim, "options");
    }
    bool is_locked = (client->roster.flags & TW_ROOM_LOCKED) != 0;
    if (is_host && tw_menu_toggle(menu, "Locked", &is_locked)) {
        tw_client_say_count(client, TW_SAY_LOCK, is_locked);
    }
    list_evidence(lobby->online, menu);
    const bool leaves = tw_menu_button(menu, "Leave");
    for (int i = 0; i < client->roster.count; i++) {
        const tw_roster_entry *entry = &client->roster.entries[i];
        if (list_member(sim, menu, client, entry) && is_host && entry->id != client->id) {
            lobby->member = entry->id;
            page = TW_PAGE_MEMBER;
        }
    }
    return leaves ? leave(lobby) : page;
}

static tw_lobby_page list_removal(tw_sim *sim, tw_lobby *lobby, tw_menu *menu) {
    tw_client *client = &lobby->online->visit->client;
    const tw_roster_entry *entry = tw_roster_find(&client->roster, lobby->member);
    if (entry == NULL) {
        return TW_PAGE_ROOM;
    }
    tw_menu_begin(sim, menu, &lobby->style, tw_verbatim(sim, "%s", tw_roster_name(entry).text));
    const bool goes_back = tw_menu_button(menu, "Back") || tw_menu_back(menu);
    if (tw_menu_button(menu, "Remove from the room")) {
        tw_client_say_count(client, TW_SAY_REMOVE, entry->id);
        return TW_PAGE_ROOM;
    }
    return goes_back ? TW_PAGE_ROOM : TW_PAGE_MEMBER;
}

/* It takes no press at first, since the player may have been holding fire when it came up. */
static tw_lobby_page list_outcome(tw_sim *sim, tw_lobby *lobby, tw_menu *menu) {
    tw_menu_begin(sim, menu, &lobby->style, NULL);
    tw_menu_note(menu, lobby->outcome.message);
    list_evidence(lobby->online, menu);
    const bool is_read =
        (tw_menu_button(menu, "OK") || tw_menu_back(menu)) && tw_tick(sim) - lobby->listed_at > 30;
    return !is_read                                     ? TW_PAGE_OUTCOME
           : lobby->code[0] != '\0' && !lobby->had_room ? TW_PAGE_CODE
                                                        : TW_PAGE_HOME;
}

/* The room has the last word on which pages make sense. */
static tw_lobby_page page_for_room(tw_sim *sim, tw_lobby *lobby) {
    tw_online_side *online = lobby->online;
    const bool is_playing = online->visit != NULL && online->visit->is_playing;
    const bool has_begun = is_playing && !lobby->was_playing;
    lobby->was_playing = is_playing;
    if (online->outcome.message[0] != '\0') {
        lobby->outcome = online->outcome;
        online->outcome.message[0] = '\0';
        return TW_PAGE_OUTCOME;
    }
    if (online->visit == NULL) {
        return lobby->page == TW_PAGE_CONNECTING || lobby->page == TW_PAGE_ROOM ||
                       lobby->page == TW_PAGE_MEMBER
                   ? TW_PAGE_HOME
                   : lobby->page;
    }
    lobby->had_room = tw_online_is_in_room(online) && online->visit->is_checked;
    /* While the game's local interface is open, "back" is for that. */
    const bool is_called = tw_pressed(sim, TW_ANY_PLAYER, "back") && !lobby->was_withheld;
    if (is_playing && (has_begun || (lobby->page == TW_PAGE_CLOSED && !is_called))) {
        return TW_PAGE_CLOSED;
    }
    return !lobby->had_room                ? TW_PAGE_CONNECTING
           : lobby->page == TW_PAGE_MEMBER ? TW_PAGE_MEMBER
                                           : TW_PAGE_ROOM;
}

void tw_lobby_list_page(tw_sim *sim) {
    static tw_lobby_page (*const pages[])(tw_sim *, tw_lobby *, tw_menu *) = {
        [TW_PAGE_HOME] = list_home, [TW_PAGE_CODE] = list_code,      [TW_PAGE_CONNECTING] = list_connecting,
        [TW_PAGE_ROOM] = list_room, [TW_PAGE_MEMBER] = list_removal, [TW_PAGE_OUTCOME] = list_outcome};
    tw_lobby *lobby = *(tw_lobby *const *)tw_scene_data(sim);
    tw_menu *menu = tw_state(sim);
    /* A fresh menu takes no input the first time, so the next page is listed at once, with no blank frame. */
    for (int pass = 0; pass < 2 && (pass == 0 || lobby->page != lobby->listed); pass++) {
        const tw_lobby_page page = lobby->page =
            pass == 0 || lobby->page != TW_PAGE_CLOSED ? page_for_room(sim, lobby) : lobby->page;
        if (page != lobby->listed) {
            *menu = (tw_menu){0};
            lobby->listed_at = tw_tick(sim);
            lobby->was_typing = lobby->has_copied_link = false;
        }
        lobby->page = page != TW_PAGE_CLOSED ? pages[page](sim, lobby, menu) : page;
        lobby->listed = page;
        lobby->was_typing = tw_menu_is_typing(menu);
    }
}
