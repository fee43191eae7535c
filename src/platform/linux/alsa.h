/* Sound through ALSA's default device, from a thread of its own. While the device is lost or stalled the mix
 * is still taken in real time, so that sound is at the right place when it comes back. */
#ifndef TW_PLATFORM_LINUX_ALSA_H
#define TW_PLATFORM_LINUX_ALSA_H

#include "platform/platform.h"

typedef struct tw_alsa tw_alsa;

tw_alsa *tw_alsa_open(tw_audio_callback *callback, void *user, tw_error *error);
/* A long buffer needs a quarter of the wakings. The sound dips for a moment at each change. */
void tw_alsa_rest(tw_alsa *alsa, bool resting);
void tw_alsa_close(tw_alsa *alsa);

#endif
