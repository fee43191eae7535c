/* A relay's figures, in Prometheus's text format. None of them says who is playing, or where. */
#ifndef TW_RELAY_METRICS_H
#define TW_RELAY_METRICS_H

#include "browser_door.h"
#include "platform/server/service.h"
#include "platform/server/udp_port.h"

typedef struct tw_metrics {
    tw_relay_counts relay;
    tw_browser_counts browsers;
    tw_udp_counts udp;
    tw_service_use process;
    uint64_t ignored_datagrams;
    bool is_draining;
} tw_metrics;

void tw_metrics_write(const tw_metrics *metrics, tw_buffer *text);

#endif
