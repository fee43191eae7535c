/* Which of this machine's addresses each other machine last spoke to. A NAT or a browser drops an answer that
 * comes from any other. The table never grows: those who have been silent longest are forgotten. */
#ifndef TW_PLATFORM_SERVER_RETURN_ADDRESSES_H
#define TW_PLATFORM_SERVER_RETURN_ADDRESSES_H

#include "platform/address.h"

typedef struct tw_return_addresses tw_return_addresses;

/* NULL if memory is short. */
tw_return_addresses *tw_return_addresses_create(void);
void tw_return_addresses_destroy(tw_return_addresses *table);
void tw_return_addresses_note(tw_return_addresses *table, const tw_address *theirs, const tw_address *own);
/* NULL if it is not known. */
const tw_address *tw_return_addresses_find(const tw_return_addresses *table, const tw_address *theirs);

#endif
