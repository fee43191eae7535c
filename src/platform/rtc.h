/* In a browser: an unreliable, unordered WebRTC data channel, straight to a server whose certificate is
 * known. web/js/rtc.js has it. */
#ifndef TW_PLATFORM_RTC_H
#define TW_PLATFORM_RTC_H

#include <tickwell/core.h>

typedef enum tw_rtc_state {
    TW_RTC_CONNECTING,
    TW_RTC_OPEN,
    TW_RTC_FAILED,
    TW_RTC_WRONG_CERTIFICATE
} tw_rtc_state;

/* `fingerprint` is its SHA-256. Returns a number for the channel, or zero where there is no WebRTC. While a
 * channel exists, a page that gets no animation frames is given frames all the same. */
int tw_rtc_open(const char *ip, int port, const uint8_t fingerprint[32]);
void tw_rtc_close(int channel);
tw_rtc_state tw_rtc_state_of(int channel);
void tw_rtc_send(int channel, const uint8_t *bytes, size_t size);
/* Returns the next message's size, or zero. One that does not fit is passed over. */
size_t tw_rtc_receive(int channel, uint8_t *bytes, size_t capacity);

#endif
