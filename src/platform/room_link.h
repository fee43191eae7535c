/* A page's address says which room it is in, as "#room=CODE". A desktop has none, and there these do nothing.
 */
#ifndef TW_PLATFORM_ROOM_LINK_H
#define TW_PLATFORM_ROOM_LINK_H

#include <tickwell/core.h>

/* Gives the end of a link that the player has followed: once, and not before the page is being played. */
bool tw_room_link_take(char *text, size_t capacity);
/* An empty code takes it out of the address. */
void tw_room_link_show(const char *code);
/* Whether the address is one to pass on. In another page's frame it is that of the game alone. */
bool tw_room_link_exists(void);
/* Puts it on the clipboard, or failing that shows it where it can be copied. */
void tw_room_link_copy(void);

#endif
