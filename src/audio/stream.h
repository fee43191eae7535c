/* A compressed sound, decoded on the main thread into a ring that a voice plays from. The ring holds more
 * than a second, so the game may stall for that long without a gap. */
#ifndef TW_AUDIO_STREAM_H
#define TW_AUDIO_STREAM_H

#include "assets/store.h"
#include "audio/voice.h"

typedef struct tw_stream tw_stream;

/* Opens `sound`, which must outlive the stream, `seconds` into its endless repetition, and fills the ring. */
tw_stream *tw_stream_open(const tw_sound_data *sound, bool loops, double seconds, tw_error *error);
/* Its voice must have finished. */
void tw_stream_close(tw_stream *stream);

tw_voice_source tw_stream_source(tw_stream *stream);
/* Replaces what has been played. */
void tw_stream_feed(tw_stream *stream);

#endif
