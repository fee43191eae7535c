/* SDL's variables that name the devices to leave alone. Steam sets them for a pad that it replaces with a
 * virtual one, which would otherwise be two players. */
#ifndef TW_PLATFORM_PAD_FILTER_H
#define TW_PLATFORM_PAD_FILTER_H

#include <tickwell/core.h>

#define TW_VENDOR_VALVE 0x28DE

/* Returns the variable's value as UTF-8, or NULL. It need last only until the next call. */
typedef const char *tw_read_variable(const char *name);

/* Whether Steam started the program, and offers its virtual pads. */
bool tw_steam_offers_pads(tw_read_variable *variable);
bool tw_pad_is_ignored(uint16_t vendor, uint16_t product, tw_read_variable *variable);

#endif
