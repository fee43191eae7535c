/* A relay, its two doors and its ports, and the loop that serves them on one thread. */
#ifndef TW_RELAY_SERVER_H
#define TW_RELAY_SERVER_H

#include "browser_door.h"
#include "flags.h"
#include "keys.h"
#include "metrics_port.h"
#include "platform/server/udp_port.h"

/* It must stay where it is. */
typedef struct tw_server {
    tw_udp_port *port;
    tw_metrics_port *metrics; /* Or NULL. */
    FILE *archive;
    tw_relay *relay;
    tw_door *desktops;
    tw_browser_door *browsers;
    uint64_t ignored_datagrams;
    bool is_draining;
} tw_server;

/* Close it even after a failure. */
bool tw_server_open(tw_server *server, const tw_relay_flags *flags, const tw_relay_keys *keys,
                    tw_error *error);
/* Until it has been asked to stop, and has drained. */
void tw_server_run(tw_server *server, uint64_t drain_seconds);
/* Tells those who are still there. */
void tw_server_close(tw_server *server);

#endif
