#include "formats/jpeg_scan.h"

#include "formats/format.h"

typedef struct scan_part {
    tw_jpeg_component *component;
    const tw_jpeg_table *dc, *ac;
    int prediction;
} scan_part;

typedef struct scan {
    int part_count;
    scan_part parts[4];
    int first, last; /* Coefficients. */
    bool progressive, refining;
    int shift;
    int empty_blocks; /* Left of an end-of-band run. */
    tw_reader data;
    uint64_t bits; /* From the top down. */
    int bit_count; /* Below zero once more were taken than there are. */
    bool damaged;
} scan;

bool tw_jpeg_read_tables(tw_jpeg_frame *frame, tw_reader segment, tw_error *error) {
    while (segment.size > 0) {
        unsigned slot = tw_read_u8(&segment);
        tw_jpeg_table *table = &frame->tables[slot >> 4 & 1][slot & 3];
        uint32_t code = 0;
        int count = 0;
        for (int length = 1; length <= 16; length++) {
            int codes = tw_read_u8(&segment);
            table->offsets[length] = count - (int)code;
            count += codes;
            code += (uint32_t)codes;
            table->limits[length] = code << (16 - length);
            code *= 2;
        }
        const uint8_t *symbols = tw_read_bytes(&segment, (uint64_t)count);
        if ((slot & ~0x13U) != 0 || symbols == NULL || segment.overrun || count > 256 ||
            table->limits[16] > 65536) {
            return tw_fail(error, "one of its Huffman tables is damaged");
        }
        memcpy(table->symbols, symbols, (size_t)count);
        table->defined = true;
    }
    return true;
}

/* Stops at a marker. A data byte of 255 is followed by a zero. */
static void fill(scan *at) {
    while (at->bit_count >= 0 && at->bit_count <= 56 && at->data.size >= 2) {
        uint64_t byte = at->data.bytes[0];
        if (byte == 255 && at->data.bytes[1] != 0) {
            return;
        }
        tw_read_bytes(&at->data, byte == 255 ? 2 : 1);
        at->bits |= byte << (56 - at->bit_count);
        at->bit_count += 8;
    }
}

static int take_bits(scan *at, int count) {
    if (at->bit_count < count) {
        fill(at);
    }
    int value = (int)(at->bits >> 48 >> (16 - count));
    at->bits <<= count;
    at->bit_count -= count;
    return value;
}

static int take_symbol(scan *at, const tw_jpeg_table *table) {
    if (at->bit_count < 16) {
        fill(at);
    }
    for (int length = 1; length <= 16; length++) {
        if (at->bits >> 48 < table->limits[length]) {
            return table->symbols[take_bits(at, length) + table->offsets[length]];
        }
    }
    take_bits(at, 16);
    at->damaged = true;
    return 0;
}

static void walk_dc(scan *at, scan_part *part) {
    if (at->refining) {
        take_bits(at, 1);
        return;
    }
    int size = take_symbol(at, part->dc);
    at->damaged |= size > 15;
    size %= 16;
    int bits = take_bits(at, size);
    part->prediction += bits * 2 >= 1 << size ? bits : bits + 1 - (1 << size);
    at->damaged |= part->prediction < -INT16_MAX || part->prediction > INT16_MAX;
}

/* Passes `zeros` coefficients that are still zero and stops on the next. In a refining scan, the others that
 * it passes each have a bit. */
static int skip_zeros(scan *at, uint64_t nonzero, int k, int zeros) {
    if (!at->refining) {
        return k + zeros;
    }
    for (; k <= at->last; k++) {
        if ((nonzero >> k & 1) != 0) {
            take_bits(at, 1);
        } else if (zeros-- == 0) {
            break;
        }
    }
    return k;
}

static void walk_ac(scan *at, const scan_part *part, uint64_t *nonzero) {
    int k = at->first > 0 ? at->first : 1;
    for (; at->empty_blocks == 0 && k <= at->last; k++) {
        int symbol = take_symbol(at, part->ac);
        int zeros = symbol / 16;
        int size = symbol % 16;
        if (size == 0 && zeros < 15) {
            at->empty_blocks = at->progressive ? (1 << zeros) + take_bits(at, zeros) : 1;
            break;
        }
        take_bits(at, size);
        k = skip_zeros(at, *nonzero, k, zeros);
        if (size > 0) {
            at->damaged |= k > at->last || size + at->shift > 15 || (at->refining && size > 1);
            *nonzero |= (uint64_t)1 << k % 64;
        }
    }
    if (at->empty_blocks > 0) {
        skip_zeros(at, *nonzero, k, 64);
        at->empty_blocks--;
    }
}

static void walk_unit(scan *at, int unit) {
    for (int i = 0; i < at->part_count; i++) {
        scan_part *part = &at->parts[i];
        int blocks = at->part_count > 1 ? part->component->across * part->component->down : 1;
        for (int block = 0; block < blocks; block++) {
            uint64_t unused = 0;
            if (at->first == 0) {
                walk_dc(at, part);
            }
            if (at->last > 0) {
                walk_ac(at, part, at->progressive ? &part->component->nonzero[unit] : &unused);
            }
        }
    }
}

/* Returns the whole bytes that were read ahead. */
static void align(scan *at) {
    for (; at->bit_count >= 8; at->bit_count -= 8) {
        int size = at->data.bytes[-1] == 0 && at->data.bytes[-2] == 255 ? 2 : 1;
        at->data.bytes -= size;
        at->data.size += (size_t)size;
    }
    at->bits = 0;
    at->bit_count = 0;
}

static void restart(scan *at, int number) {
    align(at);
    while (tw_reader_has(&at->data, 0, "\xff\xff")) {
        tw_read_u8(&at->data);
    }
    at->damaged |= tw_read_u16(&at->data) != 0xFFD0 + number % 8;
    at->empty_blocks = 0;
    for (int i = 0; i < at->part_count; i++) {
        at->parts[i].prediction = 0;
    }
}

static bool read_header(tw_jpeg_frame *frame, tw_reader segment, scan *at) {
    at->part_count = tw_read_u8(&segment);
    if (at->part_count < 1 || at->part_count > frame->component_count) {
        return false;
    }
    for (int i = 0; i < at->part_count; i++) {
        int id = tw_read_u8(&segment);
        unsigned tables = tw_read_u8(&segment);
        int found = 0;
        while (found < frame->component_count && frame->components[found].id != id) {
            found++;
        }
        if (found == frame->component_count || (tables & ~0x33U) != 0) {
            return false;
        }
        at->parts[i] = (scan_part){&frame->components[found], &frame->tables[0][tables >> 4],
                                   &frame->tables[1][tables & 3]};
    }
    at->first = tw_read_u8(&segment);
    at->last = tw_read_u8(&segment);
    int precision = tw_read_u8(&segment);
    at->refining = precision >= 16;
    at->shift = precision % 16;
    at->progressive = frame->progressive;
    if (segment.overrun || segment.size > 0) {
        return false;
    }
    if (!frame->progressive) {
        at->last = 63;
        return at->first == 0 && precision == 0;
    }
    return at->first == 0 ? at->last == 0 : at->first <= at->last && at->last < 64 && at->part_count == 1;
}

static bool check_parts(const tw_jpeg_frame *frame, const scan *at, tw_error *error) {
    bool opens = at->first == 0 && !at->refining;
    for (int i = 0; i < at->part_count; i++) {
        const scan_part *part = &at->parts[i];
        if ((opens && !part->dc->defined) || (at->last > 0 && !part->ac->defined) ||
            !frame->quantizers[part->component->quantizer]) {
            return tw_fail(error,
                           "it lacks a table that it uses, as a frame cut from a video does; save it again");
        }
        if (opens == part->component->scanned) {
            return tw_fail(error, "its scans are out of order");
        }
        part->component->scanned = true;
    }
    return true;
}

bool tw_jpeg_walk_scan(tw_jpeg_frame *frame, tw_reader segment, tw_reader *file, tw_error *error) {
    scan at = {.data = *file};
    if (!read_header(frame, segment, &at)) {
        return tw_fail(error, "the header of one of its scans is damaged");
    }
    if (!check_parts(frame, &at, error)) {
        return false;
    }
    const tw_jpeg_component *only = at.parts[0].component;
    int units = at.part_count > 1 ? frame->columns * frame->rows : only->columns * only->rows;
    for (int unit = 0; unit < units; unit++) {
        if (unit > 0 && frame->restart_interval > 0 && unit % frame->restart_interval == 0) {
            restart(&at, unit / frame->restart_interval - 1);
        }
        walk_unit(&at, unit);
        if (at.bit_count < 0) {
            return at.data.size < 2
                       ? tw_fail_truncated(error, "its pixels")
                       : tw_fail(error, "the file is truncated or damaged: its pixels end early");
        }
        if (at.damaged) {
            return tw_fail(error, "its compressed pixels are damaged");
        }
    }
    align(&at);
    *file = at.data;
    return true;
}
