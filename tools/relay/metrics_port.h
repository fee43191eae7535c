/* Serves metrics over HTTP without ever waiting. It has a few places, and a scraper that is slow or silent
 * loses its place to the next. */
#ifndef TW_RELAY_METRICS_PORT_H
#define TW_RELAY_METRICS_PORT_H

#include "base/buffer.h"
#include "platform/socket.h"

enum { TW_MAX_SCRAPERS = 8 };

typedef struct tw_metrics_port tw_metrics_port;

/* `write` appends the metrics. */
tw_metrics_port *tw_metrics_port_open(tw_address address, void (*write)(void *user, tw_buffer *text),
                                      void *user, tw_error *error);
void tw_metrics_port_close(tw_metrics_port *port);
/* Lists those to wait for, the listener first, and returns how many. */
int tw_metrics_port_sockets(const tw_metrics_port *port, const tw_socket *sockets[1 + TW_MAX_SCRAPERS]);
/* When one of those can be read. */
void tw_metrics_port_work(tw_metrics_port *port);

#endif
