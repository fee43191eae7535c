/* Ogg Vorbis, through libvorbisfile. That library plays what it can of a damaged file, so the pages are
 * checked here first. */
#include <stdio.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include "formats/decoder.h"

enum { PAGE_HEADER_SIZE = 27, FIRST_PAGE = 2, LAST_PAGE = 4, MAX_LINKS = 1024 };

typedef struct ogg_stream {
    tw_sound_stream base;
    const uint8_t *bytes;
    size_t size, position;
    int channels;
    bool damaged;
    OggVorbis_File vorbis;
} ogg_stream;

static void fill_crc_table(uint32_t table[256]) {
    for (uint32_t i = 0; i < 256; i++) {
        uint32_t crc = i << 24;
        for (int bit = 0; bit < 8; bit++) {
            crc = crc << 1 ^ (crc >> 31) * 0x04C11DB7U;
        }
        table[i] = crc;
    }
}

static bool crc_matches(const uint32_t table[256], const uint8_t *page, size_t size) {
    uint32_t crc = 0;
    for (size_t i = 0; i < size; i++) {
        uint32_t byte = i >= 22 && i < 26 ? 0 : page[i];
        crc = crc << 8 ^ table[crc >> 24 ^ byte];
    }
    return crc == tw_unpack(page + 22, 4, false);
}

/* Also cuts off whatever follows the last page, such as a tag. */
static bool check_pages(tw_reader *file, tw_error *error) {
    uint32_t table[256];
    fill_crc_table(table);
    tw_reader rest = *file;
    int begun = 0;
    int ended = 0;
    while (rest.size > 0 && memcmp(rest.bytes, "OggS", rest.size < 4 ? rest.size : 4) == 0) {
        const uint8_t *page = tw_read_bytes(&rest, PAGE_HEADER_SIZE);
        size_t body = 0;
        for (int i = 0; page != NULL && i < page[26]; i++) {
            body += tw_read_u8(&rest);
        }
        tw_read_bytes(&rest, body);
        if (page == NULL || rest.overrun) {
            return tw_fail_truncated(error, "the middle of a page");
        }
        if (!crc_matches(table, page, (size_t)(rest.bytes - page))) {
            return tw_fail(error, "the file is damaged: the page at byte %lld fails its checksum",
                           (long long)(page - file->bytes));
        }
        begun += (page[5] & FIRST_PAGE) != 0;
        ended += (page[5] & LAST_PAGE) != 0 && ended < begun;
        if (begun > MAX_LINKS) {
            return tw_fail(error, "it chains more than %d streams", MAX_LINKS);
        }
    }
    if (ended < begun) {
        return tw_fail(error, "the file is %s: its last page is missing",
                       rest.size > 0 ? "damaged" : "truncated");
    }
    file->size -= rest.size;
    return true;
}

static size_t read_source(void *target, size_t size, size_t count, void *user) {
    ogg_stream *stream = user;
    size_t available = (stream->size - stream->position) / size;
    count = count < available ? count : available;
    memcpy(target, stream->bytes + stream->position, count * size);
    stream->position += count * size;
    return count;
}

static int seek_source(void *user, ogg_int64_t offset, int whence) {
    ogg_stream *stream = user;
    offset += (ogg_int64_t)(whence == SEEK_CUR ? stream->position : whence == SEEK_END ? stream->size : 0);
    if (offset < 0 || offset > (ogg_int64_t)stream->size) {
        return -1;
    }
    stream->position = (size_t)offset;
    return 0;
}

static long tell_source(void *user) {
    return (long)((ogg_stream *)user)->position;
}

static bool read_shape(OggVorbis_File *vorbis, tw_pcm *shape, tw_error *error) {
    const vorbis_info *first = ov_info(vorbis, 0);
    uint64_t frames = 0;
    for (int i = 0; i < ov_streams(vorbis) && frames <= INT32_MAX; i++) {
        const vorbis_info *link = ov_info(vorbis, i);
        if (link->channels != first->channels || link->rate != first->rate) {
            return tw_fail(error, "it chains sounds that differ: %d channels at %ld Hz, then %d at %ld Hz",
                           first->channels, first->rate, link->channels, link->rate);
        }
        frames += (uint64_t)ov_pcm_total(vorbis, i);
    }
    return tw_pcm_shape(shape, frames, first->channels, first->rate, error);
}

static void close_stream(tw_sound_stream *base) {
    ogg_stream *stream = (ogg_stream *)base;
    ov_clear(&stream->vorbis);
    tw_free(stream, sizeof *stream);
}

static tw_sound_stream *open_stream(tw_reader file, tw_pcm *shape, tw_error *error) {
    if (!check_pages(&file, error)) {
        return NULL;
    }
    ogg_stream *stream = tw_alloc(sizeof *stream);
    if (stream == NULL) {
        tw_fail(error, "not enough memory");
        return NULL;
    }
    stream->bytes = file.bytes;
    stream->size = file.size;
    ov_callbacks source = {read_source, seek_source, NULL, tell_source};
    int status = ov_open_callbacks(stream, &stream->vorbis, NULL, 0, source);
    if (status != 0) {
        tw_fail(error, status == OV_ENOTVORBIS ? "this Ogg file holds no Vorbis sound"
                                               : "its Vorbis headers are damaged");
    } else if (read_shape(&stream->vorbis, shape, error)) {
        stream->channels = shape->channels;
        return &stream->base;
    }
    close_stream(&stream->base);
    return NULL;
}

/* Which of Vorbis's channels is WAV's `channel`. Vorbis gives no meaning to more than eight. */
static int source_channel(int channels, int channel) {
    static const uint8_t orders[8][8] = {
        {0},
        {0, 1},
        {0, 2, 1},
        {0, 1, 2, 3},
        {0, 2, 1, 3, 4},
        {0, 2, 1, 5, 3, 4},
        {0, 2, 1, 6, 5, 3, 4},
        {0, 2, 1, 7, 5, 6, 3, 4},
    };
    return channels <= 8 ? orders[channels - 1][channel] : channel;
}

static size_t read_stream(tw_sound_stream *base, float *samples, size_t frames) {
    ogg_stream *stream = (ogg_stream *)base;
    size_t done = 0;
    while (done < frames) {
        float **planes = NULL;
        long count =
            ov_read_float(&stream->vorbis, &planes, frames - done < 8192 ? (int)(frames - done) : 8192, NULL);
        if (count <= 0) {
            stream->damaged |= count < 0;
            break;
        }
        for (int channel = 0; channel < stream->channels; channel++) {
            const float *plane = planes[source_channel(stream->channels, channel)];
            float *target = samples + done * (size_t)stream->channels + channel;
            for (long i = 0; i < count; i++) {
                target[i * stream->channels] = plane[i];
            }
        }
        done += (size_t)count;
    }
    return done;
}

static bool seek_stream(tw_sound_stream *base, size_t frame) {
    return ov_pcm_seek(&((ogg_stream *)base)->vorbis, (ogg_int64_t)frame) == 0;
}

/* Some encoders overstate the length. */
static bool shorten(tw_pcm *pcm, size_t frames, tw_error *error) {
    size_t frame_size = (size_t)pcm->channels * sizeof(float);
    float *samples = tw_resize(pcm->samples, pcm->frames * frame_size, frames * frame_size);
    if (samples == NULL) {
        return tw_fail(error, "not enough memory");
    }
    pcm->samples = samples;
    pcm->frames = frames;
    return true;
}

static bool decode(tw_reader file, tw_pcm *pcm, tw_error *error) {
    tw_sound_stream *stream = open_stream(file, pcm, error);
    if (stream == NULL) {
        return false;
    }
    bool ok = tw_pcm_allocate(pcm, error);
    size_t frames = ok ? read_stream(stream, pcm->samples, pcm->frames) : 0;
    if (((ogg_stream *)stream)->damaged) {
        ok = tw_fail(error, "the file is damaged: sound is missing after frame %lld", (long long)frames);
    }
    close_stream(stream);
    return ok && (frames == pcm->frames || shorten(pcm, frames, error));
}

const tw_format tw_format_ogg = {
    "ogg", &(const tw_sound_calls){decode, open_stream, close_stream, read_stream, seek_stream}};
