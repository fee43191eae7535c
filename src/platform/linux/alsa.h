/* Sound through ALSA's default device, from a thread of its own. While the device is lost or stalled the mix
 * is still taken in real time, so that sound is at the right place when it comes back. */
#ifndef TW_PLATFORM_LINUX_ALSA_H
#define TW_PLATFORM_LINUX_ALSA_H

#include "platform/platform.h"

typedef struct tw_alsa tw_alsa;

tw_alsa *tw_alsa_open(tw_audio_callback *callback, void *user, tw_error *error);
void tw_alsa_close(tw_alsa *alsa);

#endif
