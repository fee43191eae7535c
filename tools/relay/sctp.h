/* A WebRTC data channel that neither repeats nor orders its messages: SCTP, whose packets the caller carries.
 * The library's state is the whole program's, so this is too. */
#ifndef TW_RELAY_SCTP_H
#define TW_RELAY_SCTP_H

#include "net/wire.h"

enum { TW_MAX_CHANNELS = 4096 };

typedef struct tw_channel tw_channel;

void tw_sctp_start(void);
/* After the last channel is closed. */
void tw_sctp_stop(void);
/* Runs the timers. Call it often while there are channels. */
void tw_sctp_work(uint64_t now);

/* `send` is called only from within the functions here. NULL if it fails. */
tw_channel *tw_channel_open(void (*send)(void *user, tw_bytes packet), void *user);
void tw_channel_close(tw_channel *channel);
void tw_channel_feed(tw_channel *channel, tw_bytes packet);
/* Returns the next message's size, or zero. A longer one ends the channel. */
size_t tw_channel_read(tw_channel *channel, uint8_t bytes[TW_MAX_DATAGRAM]);
/* It is lost if too much is waiting. */
void tw_channel_write(tw_channel *channel, tw_bytes message);
bool tw_channel_has_ended(const tw_channel *channel);

#endif
