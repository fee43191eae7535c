/* Band-limited rate conversion, and mixing down to stereo. */
#ifndef TW_FORMATS_RESAMPLE_H
#define TW_FORMATS_RESAMPLE_H

#include "formats/sound.h"

/* Replaces `pcm` with the same sound at `rate`, in one or two channels. On failure it is left as it was. */
bool tw_pcm_conform(tw_pcm *pcm, int rate, tw_error *error);

#endif
