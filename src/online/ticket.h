/* What a player's machine remembers of playing online: their name, and the token for the seat that they last
 * had, so that it is theirs again after a crash. It is the file tickwell.room in their folder. */
#ifndef TW_ONLINE_TICKET_H
#define TW_ONLINE_TICKET_H

#include <tickwell/game.h>

#include "net/protocol.h"

typedef struct tw_ticket {
    tw_name name;
    tw_room_code code;
    uint8_t token[TW_TOKEN_SIZE];
    bool made_room;
    bool is_from_later_format; /* The file is then left alone. */
} tw_ticket;

/* Zeroed if there is none. */
tw_ticket tw_ticket_read(const tw_game *game);
/* A failure is only a warning. */
void tw_ticket_write(const tw_game *game, const tw_ticket *ticket);

#endif
