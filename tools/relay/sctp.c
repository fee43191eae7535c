#define _DEFAULT_SOURCE
#include "sctp.h"

#include <errno.h>
#include <usrsctp.h>

/* As in src/platform/web/js/rtc.js. */
enum { PORT = 5000 };
enum { BINARY_MESSAGE = 53 };
/* Of a packet's chunks, so that with SCTP's head and DTLS's it fits a datagram of 1,232 bytes. */
enum { MTU = 1160 };
enum { SEND_BUFFER = 256 << 10, RECEIVE_BUFFER = 64 << 10, MOST_QUEUED_CHUNKS = 512 };
enum { TIMER_MILLISECONDS = 10 };

struct tw_channel {
    struct socket *socket;
    void (*send)(void *user, tw_bytes packet);
    void *user;
    bool is_registered, has_ended;
};

/* The library knows a channel by its address, and may keep that after it is closed. So they stay here, and
 * are used in turn. Withdrawing an address would also wake a thread of the library's, which otherwise sleeps.
 */
static tw_channel channels[TW_MAX_CHANNELS];
static size_t next_channel;
static uint64_t timers_ran;

static int send_packet(void *address, void *bytes, size_t size, uint8_t service, uint8_t is_whole) {
    (void)service;
    (void)is_whole;
    const tw_channel *channel = address;
    if (channel->send != NULL) {
        channel->send(channel->user, (tw_bytes){bytes, size});
    }
    return 0;
}

void tw_sctp_start(void) {
    usrsctp_init_nothreads(0, send_packet, NULL);
    /* What a data channel does not need, a stranger can't reach. */
    usrsctp_sysctl_set_sctp_asconf_enable(0);
    usrsctp_sysctl_set_sctp_auto_asconf(0);
    usrsctp_sysctl_set_sctp_auth_enable(0);
    usrsctp_sysctl_set_sctp_ecn_enable(0);
    usrsctp_sysctl_set_sctp_reconfig_enable(0);
    usrsctp_sysctl_set_sctp_nr_incoming_streams_default(1);
    usrsctp_sysctl_set_sctp_nr_outgoing_streams_default(1);
    usrsctp_sysctl_set_sctp_sendspace(SEND_BUFFER);
    usrsctp_sysctl_set_sctp_recvspace(RECEIVE_BUFFER);
    usrsctp_sysctl_set_sctp_max_chunks_on_queue(MOST_QUEUED_CHUNKS);
    /* The usual waits, of one to sixty seconds, would hold a match up after a burst of loss. */
    usrsctp_sysctl_set_sctp_rto_min_default(300);
    usrsctp_sysctl_set_sctp_rto_initial_default(400);
    usrsctp_sysctl_set_sctp_rto_max_default(1000);
    usrsctp_sysctl_set_sctp_init_rto_max_default(1000);
    usrsctp_sysctl_set_sctp_delayed_sack_time_default(50);
    /* The relay has its own limit on silence. */
    usrsctp_sysctl_set_sctp_path_rtx_max_default(100);
    usrsctp_sysctl_set_sctp_assoc_rtx_max_default(100);
}

void tw_sctp_stop(void) {
    /* A closed socket may wait for a timer before it is freed. */
    for (int i = 0; i < 100 && usrsctp_finish() != 0; i++) {
        usrsctp_handle_timers(100);
    }
}

void tw_sctp_work(uint64_t now) {
    const uint64_t elapsed = (now - timers_ran) / TW_MILLISECOND;
    if (elapsed >= TIMER_MILLISECONDS) {
        timers_ran += elapsed * TW_MILLISECOND;
        usrsctp_handle_timers(elapsed < 1000 ? (uint32_t)elapsed : 1000);
    }
}

static bool connect_socket(tw_channel *channel) {
    struct socket *socket = channel->socket;
    struct sockaddr_conn address = {
        .sconn_family = AF_CONN, .sconn_port = htons(PORT), .sconn_addr = channel};
    const struct linger at_once = {.l_onoff = 1};
    const struct sctp_paddrparams path = {.spp_pathmtu = MTU,
                                          .spp_flags = SPP_PMTUD_DISABLE | SPP_HB_DISABLE};
    return usrsctp_set_non_blocking(socket, 1) == 0 &&
           usrsctp_setsockopt(socket, SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once) == 0 &&
           usrsctp_setsockopt(socket, IPPROTO_SCTP, SCTP_NODELAY, &(int){1}, sizeof(int)) == 0 &&
           usrsctp_setsockopt(socket, IPPROTO_SCTP, SCTP_PEER_ADDR_PARAMS, &path, sizeof path) == 0 &&
           usrsctp_bind(socket, (struct sockaddr *)&address, sizeof address) == 0 &&
           (usrsctp_connect(socket, (struct sockaddr *)&address, sizeof address) == 0 ||
            errno == EINPROGRESS);
}

tw_channel *tw_channel_open(void (*send)(void *user, tw_bytes packet), void *user) {
    tw_channel *channel = NULL;
    for (int i = 0; i < TW_MAX_CHANNELS && channel == NULL; i++) {
        next_channel = (next_channel + 1) % TW_MAX_CHANNELS;
        channel = channels[next_channel].socket == NULL ? &channels[next_channel] : NULL;
    }
    if (channel == NULL) {
        return NULL;
    }
    if (!channel->is_registered) {
        usrsctp_register_address(channel);
    }
    *channel = (tw_channel){usrsctp_socket(AF_CONN, SOCK_STREAM, IPPROTO_SCTP, NULL, NULL, 0, NULL), send,
                            user, .is_registered = true};
    if (channel->socket == NULL || !connect_socket(channel)) {
        tw_channel_close(channel);
        return NULL;
    }
    return channel;
}

void tw_channel_close(tw_channel *channel) {
    if (channel == NULL) {
        return;
    }
    if (channel->socket != NULL) {
        usrsctp_close(channel->socket);
    }
    *channel = (tw_channel){.is_registered = true};
}

void tw_channel_feed(tw_channel *channel, tw_bytes packet) {
    usrsctp_conninput(channel, packet.bytes, packet.size, 0);
}

size_t tw_channel_read(tw_channel *channel, uint8_t bytes[TW_MAX_DATAGRAM]) {
    if (channel->has_ended) {
        return 0;
    }
    struct sctp_rcvinfo info;
    int flags = 0;
    const ssize_t size = usrsctp_recvv(channel->socket, bytes, TW_MAX_DATAGRAM, NULL, NULL, &info,
                                       &(socklen_t){sizeof info}, &(unsigned){0}, &flags);
    channel->has_ended =
        size < 0 ? errno != EWOULDBLOCK && errno != ENOTCONN : size == 0 || (flags & MSG_EOR) == 0;
    return size > 0 && !channel->has_ended ? (size_t)size : 0;
}

void tw_channel_write(tw_channel *channel, tw_bytes message) {
    struct sctp_sendv_spa how = {
        .sendv_flags = SCTP_SEND_SNDINFO_VALID | SCTP_SEND_PRINFO_VALID,
        .sendv_sndinfo = {.snd_flags = SCTP_UNORDERED | SCTP_EOR, .snd_ppid = htonl(BINARY_MESSAGE)},
        .sendv_prinfo = {.pr_policy = SCTP_PR_SCTP_RTX}};
    usrsctp_sendv(channel->socket, message.bytes, message.size, NULL, 0, &how, sizeof how, SCTP_SENDV_SPA, 0);
}

bool tw_channel_has_ended(const tw_channel *channel) {
    return channel->has_ended;
}
