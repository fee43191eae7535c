/* dial.h in a browser, which seals the channel itself. It can't broadcast, or listen. */
#include <tickwell/language.h>
#include <tickwell/memory.h>

#include "net/dial.h"
#include "platform/rtc.h"

#define NO_LAN TW_TRANSLATABLE("A browser can't take part in a LAN room. Ask for a room on the game's relay.")

typedef struct RtcPipe {
    tw_pipe pipe;
    int channel;
} RtcPipe;

static void send_packet(tw_pipe *pipe, tw_bytes packet, uint64_t now) {
    (void)now;
    tw_rtc_send(((RtcPipe *)pipe)->channel, packet.bytes, packet.size);
}

static size_t receive_packet(tw_pipe *pipe, uint8_t bytes[TW_MAX_DATAGRAM], uint64_t now) {
    (void)now;
    const int channel = ((RtcPipe *)pipe)->channel;
    const tw_rtc_state state = tw_rtc_state_of(channel);
    pipe->is_open = state == TW_RTC_OPEN;
    pipe->failure = state == TW_RTC_FAILED              ? TW_NO_ANSWER
                    : state == TW_RTC_WRONG_CERTIFICATE ? TW_WRONG_KEY
                                                        : TW_NO_REASON;
    return tw_rtc_receive(channel, bytes, TW_MAX_DATAGRAM);
}

static void close_pipe(tw_pipe *pipe) {
    tw_rtc_close(((RtcPipe *)pipe)->channel);
    tw_free(pipe, sizeof(RtcPipe));
}

tw_pipe *tw_dial(const tw_relay_name *relay, tw_error *error) {
    RtcPipe *rtc = tw_alloc(sizeof *rtc);
    const int channel = rtc != NULL ? tw_rtc_open(tw_address_write_ip(&relay->address).text,
                                                  relay->address.port, relay->fingerprint)
                                    : 0;
    if (channel == 0) {
        tw_fail(error, "%s",
                rtc == NULL
                    ? TW_TRANSLATABLE("There is not enough memory to go online.")
                    : TW_TRANSLATABLE("Playing online needs WebRTC, which is missing or switched off here."));
        tw_free(rtc, sizeof *rtc);
        return NULL;
    }
    *rtc = (RtcPipe){{send_packet, receive_packet, close_pipe}, channel};
    return &rtc->pipe;
}

tw_pipe *tw_dial_lan(const tw_room_code *code, tw_error *error) {
    (void)code;
    tw_fail(error, NO_LAN);
    return NULL;
}

bool tw_has_lan(void) {
    return false;
}

tw_own_relay *tw_own_relay_start(bool is_for_lan, tw_relay_name *name, tw_error *error) {
    (void)is_for_lan;
    (void)name;
    tw_fail(error, NO_LAN);
    return NULL;
}

void tw_own_relay_stop(tw_own_relay *own) {
    (void)own;
}

tw_room_code tw_own_relay_code(const tw_own_relay *own) {
    (void)own;
    return (tw_room_code){""};
}
