/* Band-limited rate conversion, and mixing down to stereo. The filter is a windowed sinc: flat to 82% of the
 * lower rate's Nyquist frequency, and about 90 dB down from that frequency on. */
#ifndef TW_FORMATS_RESAMPLE_H
#define TW_FORMATS_RESAMPLE_H

#include "formats/sound.h"

/* Replaces `pcm` with the same sound at `rate`, in one or two channels. On failure it is left as it was. A
 * sound that looped without a seam still does, which may stretch it by up to half a frame. */
bool tw_pcm_conform(tw_pcm *pcm, int rate, tw_error *error);

/* Converts a sound a piece at a time, asking for its frames as it needs them. */
typedef struct tw_resampler tw_resampler;

/* Writes interleaved frames and returns how many: fewer than asked only at the sound's end. */
typedef size_t tw_frame_reader(void *user, float *samples, size_t frames);

/* `shape` has the channels and the rate of what `read` gives. */
tw_resampler *tw_resampler_create(const tw_pcm *shape, int rate, tw_frame_reader *read, void *user,
                                  tw_error *error);
void tw_resampler_destroy(tw_resampler *resampler);
/* One or two. */
int tw_resampler_channels(const tw_resampler *resampler);
/* Returns how many frames it wrote: fewer than asked only at the end. It adds no delay, and never allocates.
 */
size_t tw_resampler_read(tw_resampler *resampler, float *samples, size_t frames);

#endif
