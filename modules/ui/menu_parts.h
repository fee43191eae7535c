/* What the kinds of row in a menu share. */
#ifndef TW_UI_MENU_PARTS_H
#define TW_UI_MENU_PARTS_H

#include <tickwell/menu.h>

#include "listing.h"

/* Whether the row that is listed next is in focus. */
bool tw_menu_next_has_focus(const tw_menu *menu);
/* Copies one of some texts that have bars between them. False if there are not that many. */
bool tw_menu_choice(const char *choices, int index, char *target, size_t capacity);
/* The row for the option "language". */
bool tw_menu_language(tw_menu *menu, const char *label);

#endif
