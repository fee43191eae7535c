#include "shipped_relays.h"

bool tw_shipped_relays_add(tw_relay_list *relays, const char *name, tw_error *error) {
    const int before = relays->count;
    tw_error cause;
    if (!tw_relay_list_read(relays, name, &cause)) {
        return tw_fail(error, "--relay: %.400s", cause.message);
    }
    for (int i = before; i < relays->count; i++) {
        const tw_address *address = &relays->names[i].address;
        if (tw_address_is_any(address)) {
            return tw_fail(error, "--relay: no player can reach %s; start the relay with --advertise",
                           tw_address_write(address).text);
        }
        for (int other = 0; other < i; other++) {
            if (tw_address_equals(address, &relays->names[other].address)) {
                return tw_fail(error, "--relay: %s is given twice", tw_address_write(address).text);
            }
        }
    }
    return true;
}

bool tw_shipped_relays_describe(const tw_relay_list *given, const tw_compiled_online *game,
                                tw_buffer *remarks, tw_error *error) {
    if (!game->is_online) {
        if (given->count > 0) {
            tw_buffer_print(remarks, "  Warning: --relay has no effect, since the game has no TW_ONLINE.\n");
        }
        return true;
    }
    tw_relay_list relays = *given;
    tw_error cause;
    if (relays.count == 0 && !tw_relay_list_read(&relays, tw_buffer_text(&game->relays), &cause)) {
        return tw_fail(error, ".relays in the game's TW_ONLINE: %.400s", cause.message);
    }
    if (relays.count == 0) {
        tw_buffer_print(remarks,
                        "  Warning: this online game knows no relay, so desktops can meet only on a LAN, and "
                        "browsers not at all.\n"
                        "  Run \"tickwell relay\" on a server, and give what it prints to --relay.\n");
    }
    for (int i = 0; i < relays.count; i++) {
        const tw_address *address = &relays.names[i].address;
        tw_buffer_print(remarks,
                        tw_address_is_loopback(address)
                            ? "  Warning: the relay %s is on loopback, where no other machine can reach it.\n"
                            : "  It plays online through the relay %s.\n",
                        tw_address_write(address).text);
    }
    return true;
}
