/* Sound through XAudio2: one voice, which a thread keeps supplied from the engine's mixer. */
#ifndef TW_PLATFORM_WINDOWS_SPEAKER_H
#define TW_PLATFORM_WINDOWS_SPEAKER_H

#include "platform/platform.h"

typedef struct tw_speaker tw_speaker;

tw_speaker *tw_speaker_open(tw_audio_callback *callback, void *user, tw_error *error);
/* Accepts NULL. */
void tw_speaker_close(tw_speaker *speaker);

#endif
