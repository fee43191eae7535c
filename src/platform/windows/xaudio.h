/* Sound through XAudio2: one voice, which a thread keeps supplied from the engine's mixer. While the
 * device is lost the mix is still taken, and a new one is looked for twice a second. */
#ifndef TW_PLATFORM_WINDOWS_XAUDIO_H
#define TW_PLATFORM_WINDOWS_XAUDIO_H

#include "platform/platform.h"

typedef struct tw_xaudio tw_xaudio;

tw_xaudio *tw_xaudio_open(tw_audio_callback *callback, void *user, tw_error *error);
/* Accepts NULL. */
void tw_xaudio_close(tw_xaudio *speaker);

#endif
