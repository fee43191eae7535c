/* WAV in its RIFF, RIFX and RF64 wrappings. */
#include <float.h>

#include "formats/decoder.h"

enum { INTEGER = 1, FLOATING = 3, A_LAW = 6, MU_LAW = 7, EXTENSIBLE = 0xFFFE };

typedef struct chunks {
    tw_reader format, data; /* `bytes` is NULL until found. */
    uint64_t long_size;     /* Of the data, from RF64's ds64 chunk. */
} chunks;

typedef struct encoding {
    unsigned tag, channels;
    uint32_t rate;
    size_t sample_size;
} encoding;

static bool is_chunk_name(const tw_reader *file, size_t offset) {
    for (size_t i = offset; i < offset + 4; i++) {
        if (i >= file->size || file->bytes[i] < ' ' || file->bytes[i] > '~') {
            return false;
        }
    }
    return true;
}

/* A program that writes to a pipe, or is stopped, can't go back to fill in the size, and leaves one of these.
 */
static bool is_open_ended(uint64_t size, const tw_reader *rest, bool has_format) {
    if (size == 0) {
        return has_format && !is_chunk_name(rest, 0);
    }
    return size > rest->size && ((size >= 0x7FFF0000 && size <= 0x80000000) || size == UINT32_MAX);
}

static bool find_chunks(tw_reader file, chunks *found, tw_error *error) {
    while (found->format.bytes == NULL || found->data.bytes == NULL) {
        tw_reader name = tw_read_part(&file, 4);
        uint64_t size = tw_read_u32(&file);
        if (file.overrun) {
            return tw_fail(error, "the file is truncated: it has no \"%s\" chunk",
                           found->format.bytes == NULL ? "fmt " : "data");
        }
        bool is_data = tw_reader_has(&name, 0, "data");
        if (is_data && size == UINT32_MAX && found->long_size > 0) {
            size = found->long_size;
        } else if (is_data && is_open_ended(size, &file, found->format.bytes != NULL)) {
            size = file.size;
        }
        tw_reader chunk = tw_read_part(&file, size);
        if (file.overrun) {
            return tw_fail_truncated(error, is_data ? "its samples" : "a chunk of its header");
        }
        if (is_data) {
            found->data = chunk;
        } else if (tw_reader_has(&name, 0, "fmt ")) {
            found->format = chunk;
        } else if (tw_reader_has(&name, 0, "ds64")) {
            tw_read_bytes(&chunk, 8);
            found->long_size = tw_read_number(&chunk, 8);
        }
        /* An odd chunk should be padded, but some writers forget. */
        bool unpadded = tw_reader_has(&file, 0, "data") || tw_reader_has(&file, 0, "fmt ") ||
                        (is_chunk_name(&file, 0) && !is_chunk_name(&file, 1));
        if (size % 2 == 1 && !unpadded) {
            tw_read_bytes(&file, 1);
        }
    }
    return true;
}

static const char *compression_name(unsigned tag) {
    switch (tag) {
    case 0x02:
        return "Microsoft ADPCM";
    case 0x11:
        return "IMA ADPCM";
    case 0x31:
        return "GSM";
    case 0x50:
    case 0x55:
        return "MPEG audio";
    default:
        return "an unknown encoding";
    }
}

static bool read_encoding(tw_reader chunk, encoding *format, tw_error *error) {
    format->tag = tw_read_u16(&chunk);
    format->channels = tw_read_u16(&chunk);
    format->rate = tw_read_u32(&chunk);
    tw_read_bytes(&chunk, 4);
    size_t frame_size = tw_read_u16(&chunk);
    unsigned bits = tw_read_u16(&chunk);
    if (format->tag == EXTENSIBLE) {
        tw_read_bytes(&chunk, 8);
        /* The tag opens a GUID. RIFX writers differ on whether that field has 16 bits or 32. */
        format->tag = tw_read_u16(&chunk);
        format->tag = format->tag != 0 ? format->tag : tw_read_u16(&chunk);
    }
    if (chunk.overrun) {
        return tw_fail(error, "its \"fmt \" chunk is too short");
    }
    size_t size = (bits + 7) / 8;
    /* The frame size is often wrong, so it counts only where samples may sit in a wider slot. */
    size_t slot = format->channels > 0 ? frame_size / format->channels : 0;
    if (bits != 8 && bits != 16 && bits != 32 && slot > size && slot <= 8 && bits > 0) {
        size = slot;
    }
    format->sample_size = size;
    bool is_law = format->tag == A_LAW || format->tag == MU_LAW;
    if (format->tag != INTEGER && format->tag != FLOATING && !is_law) {
        return tw_fail(error, "WAV with %s (0x%04x) is not supported; save it as PCM or float",
                       compression_name(format->tag), format->tag);
    }
    if (size < 1 || size > 8 || (is_law && size != 1) ||
        (format->tag == FLOATING && bits != 32 && bits != 64)) {
        return tw_fail(error, "its encoding can't have %u bits to a sample", bits);
    }
    return true;
}

/* The two companding laws of ITU-T G.711, on a 16-bit scale. */
static int expand_mu_law(unsigned code) {
    code = ~code;
    int magnitude = (int)((((code & 15) << 3) + 132) << (code >> 4 & 7)) - 132;
    return (code & 128) != 0 ? -magnitude : magnitude;
}

static int expand_a_law(unsigned code) {
    code ^= 0x55;
    unsigned segment = code >> 4 & 7;
    unsigned step = (code & 15) << 4;
    int magnitude = (int)(segment == 0 ? step + 8 : (step + 264) << (segment - 1));
    return (code & 128) != 0 ? magnitude : -magnitude;
}

static double to_sample(const encoding *format, uint64_t bits) {
    switch (format->tag) {
    case MU_LAW:
        return expand_mu_law((unsigned)bits) / 32768.0;
    case A_LAW:
        return expand_a_law((unsigned)bits) / 32768.0;
    case FLOATING: {
        union {
            uint32_t bits;
            float value;
        } narrow = {(uint32_t)bits};
        union {
            uint64_t bits;
            double value;
        } wide = {bits};
        return format->sample_size == 4 ? narrow.value : wide.value;
    }
    default:
        /* Single bytes are unsigned, and all wider samples signed. */
        bits ^= format->sample_size == 1 ? 128U : 0U;
        return (double)(int64_t)(bits << (64 - 8 * format->sample_size)) * 0x1p-63;
    }
}

static bool decode(tw_reader file, tw_pcm *pcm, tw_error *error) {
    file.big_endian = tw_reader_has(&file, 0, "RIFX");
    if (!file.big_endian && !tw_reader_has(&file, 0, "RIFF") && !tw_reader_has(&file, 0, "RF64") &&
        !tw_reader_has(&file, 0, "BW64")) {
        return tw_fail(error, "its WAV signature is damaged");
    }
    /* The size of the whole is wrong too often to be of use. */
    tw_read_bytes(&file, 12);
    chunks found = {0};
    encoding format = {0};
    if (!find_chunks(file, &found, error) || !read_encoding(found.format, &format, error)) {
        return false;
    }
    size_t frame_size = format.sample_size * format.channels;
    size_t frames = frame_size > 0 ? found.data.size / frame_size : 0;
    if (!tw_pcm_shape(pcm, frames, format.channels, format.rate, error) || !tw_pcm_allocate(pcm, error)) {
        return false;
    }
    for (size_t i = 0; i < frames * format.channels; i++) {
        double sample = to_sample(&format, tw_read_number(&found.data, format.sample_size));
        if (!(sample >= -FLT_MAX && sample <= FLT_MAX)) {
            return tw_fail(error, "frame %llu holds a sample that is not a finite number",
                           (unsigned long long)(i / format.channels));
        }
        pcm->samples[i] = (float)sample;
    }
    return true;
}

const tw_format tw_format_wav = {"wav", &(const tw_sound_calls){.decode = decode}};
