/* Ogg Vorbis, through libvorbisfile. That library plays what it can of a damaged file, so the pages are
 * checked here first. It also loses links of a chain that are short or share a serial number, so it is given
 * one link at a time. */
#include <stdio.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include "formats/decoder.h"

enum { PAGE_HEADER_SIZE = 27, FIRST_PAGE = 2, LAST_PAGE = 4, MAX_LINKS = 1024, LONGEST_BLOCK = 8192 };

typedef struct ogg_link {
    const uint8_t *bytes;
    size_t size;
    uint64_t frames;
} ogg_link;

typedef struct ogg_stream {
    tw_sound_stream base;
    tw_buffer link_storage;
    ogg_link *links;
    int link_count;
    int current; /* The link that `vorbis` has open, or -1. */
    size_t position;
    int channels;
    bool damaged;
    OggVorbis_File vorbis;
} ogg_stream;

/* libogg writes the sum into the page's header, so it is given a copy of that. */
static bool crc_matches(const uint8_t *page, size_t size) {
    uint8_t header[PAGE_HEADER_SIZE + UINT8_MAX];
    const size_t header_size = PAGE_HEADER_SIZE + (size_t)page[PAGE_HEADER_SIZE - 1];
    memcpy(header, page, header_size);
    ogg_page_checksum_set(
        &(ogg_page){header, (long)header_size, (uint8_t *)page + header_size, (long)(size - header_size)});
    return memcmp(header, page, header_size) == 0;
}

/* Whatever follows the last page, such as a tag, is ignored. */
static bool find_links(tw_reader file, ogg_stream *stream, tw_error *error) {
    const uint8_t *start = file.bytes;
    ogg_link link = {start};
    int unended = 0;
    while (file.size > 0 && memcmp(file.bytes, "OggS", file.size < 4 ? file.size : 4) == 0) {
        const uint8_t *page = tw_read_bytes(&file, PAGE_HEADER_SIZE);
        size_t body = 0;
        for (int i = 0; page != NULL && i < page[26]; i++) {
            body += tw_read_u8(&file);
        }
        tw_read_bytes(&file, body);
        if (page == NULL || file.overrun) {
            return tw_fail_truncated(error, "the middle of a page");
        }
        if (!crc_matches(page, (size_t)(file.bytes - page))) {
            return tw_fail(error, "the file is damaged: the page at byte %lld fails its checksum",
                           (long long)(page - start));
        }
        if ((page[5] & FIRST_PAGE) != 0 && unended++ == 0) {
            link.bytes = page;
        }
        if ((page[5] & LAST_PAGE) != 0 && unended > 0 && --unended == 0) {
            link.size = (size_t)(file.bytes - link.bytes);
            if (++stream->link_count > MAX_LINKS) {
                return tw_fail(error, "it chains more than %d sounds", MAX_LINKS);
            }
            tw_buffer_append(&stream->link_storage, &link, sizeof link);
        }
    }
    if (unended > 0 || stream->link_count == 0) {
        return tw_fail(error, "the file is %s: its %s page is missing",
                       file.size > 0 ? "damaged" : "truncated", unended > 0 ? "last" : "first");
    }
    stream->links = (void *)stream->link_storage.bytes;
    return !stream->link_storage.failed || tw_fail(error, "not enough memory");
}

static size_t read_source(void *target, size_t size, size_t count, void *user) {
    ogg_stream *stream = user;
    const ogg_link *link = &stream->links[stream->current];
    size_t available = (link->size - stream->position) / size;
    count = count < available ? count : available;
    memcpy(target, link->bytes + stream->position, count * size);
    stream->position += count * size;
    return count;
}

static int seek_source(void *user, ogg_int64_t offset, int whence) {
    ogg_stream *stream = user;
    size_t size = stream->links[stream->current].size;
    offset += (ogg_int64_t)(whence == SEEK_CUR ? stream->position : whence == SEEK_END ? size : 0);
    if (offset < 0 || offset > (ogg_int64_t)size) {
        return -1;
    }
    stream->position = (size_t)offset;
    return 0;
}

static long tell_source(void *user) {
    return (long)((ogg_stream *)user)->position;
}

static bool open_link(ogg_stream *stream, int link, tw_error *error) {
    ov_clear(&stream->vorbis);
    stream->current = link;
    stream->position = 0;
    ov_callbacks source = {read_source, seek_source, NULL, tell_source};
    int status = ov_open_callbacks(stream, &stream->vorbis, NULL, 0, source);
    if (status == 0 && ov_streams(&stream->vorbis) == 1) {
        return true;
    }
    stream->current = -1;
    return tw_fail(error, status == OV_ENOTVORBIS ? "this Ogg file holds no Vorbis sound"
                                                  : "its Vorbis headers are damaged");
}

/* Goes backwards, to end with the first link open. */
static bool measure_links(ogg_stream *stream, tw_pcm *shape, tw_error *error) {
    for (int i = stream->link_count - 1; i >= 0; i--) {
        if (!open_link(stream, i, error)) {
            return false;
        }
        const vorbis_info *info = ov_info(&stream->vorbis, 0);
        if (shape->channels > 0 && (info->channels != shape->channels || info->rate != shape->rate)) {
            return tw_fail(error, "it chains sounds that differ: %d channels at %ld Hz, then %d at %d Hz",
                           info->channels, info->rate, shape->channels, shape->rate);
        }
        stream->links[i].frames = (uint64_t)ov_pcm_total(&stream->vorbis, 0);
        if (!tw_pcm_shape(shape, shape->frames + stream->links[i].frames, info->channels, info->rate,
                          error)) {
            return false;
        }
    }
    stream->channels = shape->channels;
    return true;
}

static void close_stream(tw_sound_stream *base) {
    ogg_stream *stream = (ogg_stream *)base;
    ov_clear(&stream->vorbis);
    tw_buffer_free(&stream->link_storage);
    tw_free(stream, sizeof *stream);
}

static tw_sound_stream *open_stream(tw_reader file, tw_pcm *shape, tw_error *error) {
    ogg_stream *stream = tw_alloc(sizeof *stream);
    if (stream == NULL) {
        tw_fail(error, "not enough memory");
        return NULL;
    }
    if (!find_links(file, stream, error) || !measure_links(stream, shape, error)) {
        close_stream(&stream->base);
        *shape = (tw_pcm){0};
        return NULL;
    }
    return &stream->base;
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
    while (done < frames && stream->current >= 0) {
        float **planes = NULL;
        int wanted = frames - done < LONGEST_BLOCK ? (int)(frames - done) : LONGEST_BLOCK;
        long count = ov_read_float(&stream->vorbis, &planes, wanted, NULL);
        bool is_last = stream->current == stream->link_count - 1;
        if (count < 0 || (count == 0 && (is_last || !open_link(stream, stream->current + 1, NULL)))) {
            stream->damaged |= count < 0 || !is_last;
            break;
        }
        for (int channel = 0; count > 0 && channel < stream->channels; channel++) {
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
    ogg_stream *stream = (ogg_stream *)base;
    int link = 0;
    for (; link < stream->link_count - 1 && frame >= stream->links[link].frames; link++) {
        frame -= (size_t)stream->links[link].frames;
    }
    return frame <= stream->links[link].frames &&
           (link == stream->current || open_link(stream, link, NULL)) &&
           ov_pcm_seek(&stream->vorbis, (ogg_int64_t)frame) == 0;
}

/* Some encoders overstate the length by part of a block. */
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
    if (ok && (((ogg_stream *)stream)->damaged || pcm->frames - frames > LONGEST_BLOCK)) {
        ok = tw_fail(error, "the file is damaged: sound is missing after frame %lld", (long long)frames);
    }
    close_stream(stream);
    return ok && (frames == pcm->frames || shorten(pcm, frames, error));
}

const tw_format tw_format_ogg = {
    "ogg", &(const tw_sound_calls){decode, open_stream, close_stream, read_stream, seek_stream}};
