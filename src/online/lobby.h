/* The lobby: the menu that makes and joins rooms, and that is the pause menu in a match. It is a small game
 * of its own, in a second simulation that is local to this machine and is drawn over the first. So it is made
 * of the menus and the options page that any game has, and none of it is in the match's state or its
 * recording.
 *
 * Every function takes NULL, for a run that has none. */
#ifndef TW_ONLINE_LOBBY_H
#define TW_ONLINE_LOBBY_H

#include <tickwell/pause.h>

#include "online/online.h"

typedef struct tw_lobby tw_lobby;

/* The online side must stay where it is. */
tw_lobby *tw_lobby_create(tw_online_side *online, tw_error *error);
void tw_lobby_destroy(tw_lobby *lobby);

void tw_lobby_open(tw_lobby *lobby);
bool tw_lobby_is_open(const tw_lobby *lobby);
/* Sees each event before the game, with the pointer in canvas units. True keeps it from the game. */
bool tw_lobby_take_event(tw_lobby *lobby, const tw_device_event *event);
/* Once a frame. */
void tw_lobby_update(tw_lobby *lobby);
void tw_lobby_draw(tw_lobby *lobby, tw_gfx *gfx);

/* The rest is for its own files. */

typedef enum tw_lobby_page {
    TW_PAGE_CLOSED,
    TW_PAGE_HOME,
    TW_PAGE_CODE,
    TW_PAGE_CONNECTING,
    TW_PAGE_ROOM,
    TW_PAGE_MEMBER,
    TW_PAGE_OUTCOME
} tw_lobby_page;

enum { TW_MAX_NEWS = 3 };

/* Lines over the game, each for a few seconds. */
typedef struct tw_news {
    struct {
        const char *key;
        char name[TW_MAX_PLAYER_NAME]; /* What the key's {name} stands for. */
        bool is_for_keys;              /* It tells of a key, so a touch screen leaves it out. */
        uint64_t until;
    } lines[TW_MAX_NEWS];
    tw_roster roster; /* As it was last seen. */
    bool was_playing;
} tw_news;

struct tw_lobby {
    tw_online_side *online;
    tw_lobby *self; /* The scene's data, which is constant. */
    tw_scene scenes[2];
    tw_pause_menu pause_menu;
    tw_menu_style_desc style;
    tw_sim *sim; /* Its state is a tw_menu. */
    tw_mapper mapper;
    tw_pacer pacer;
    bool is_open; /* As the game's devices have been told. */
    bool was_playing;
    bool was_withheld; /* The game's local interface had the input when the last button went down. */

    tw_lobby_page page;
    tw_lobby_page listed; /* The one whose rows the menu has. */
    uint32_t listed_at;
    bool was_typing, had_room;
    char code[32];
    tw_name name;
    int32_t extra_seats;
    uint32_t member; /* Whose page it is. */
    bool has_copied_link;
    tw_error outcome;
    tw_news news;
};

/* In lobby_pages.c: the scene's `update`. */
void tw_lobby_list_page(tw_sim *sim);

/* In news.c. */
void tw_news_add(tw_news *news, const char *key, const char *name);
void tw_news_follow(tw_news *news, const tw_visit *visit);
void tw_news_draw(const tw_news *news, const tw_visit *visit, const tw_menu_style_desc *style, tw_gfx *gfx);

#endif
