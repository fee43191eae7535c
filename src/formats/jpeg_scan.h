/* Walks a JPEG's Huffman codes without making pixels, to learn whether every block is there. stb_image makes
 * up whatever a scan lacks. The names follow ITU-T T.81. */
#ifndef TW_FORMATS_JPEG_SCAN_H
#define TW_FORMATS_JPEG_SCAN_H

#include "formats/reader.h"

typedef struct tw_jpeg_table {
    bool defined;
    uint32_t limits[17]; /* The first code that is longer than each length, filled out to 16 bits. */
    int offsets[17];     /* From a code of each length to its place in `symbols`. */
    uint8_t symbols[256];
} tw_jpeg_table;

typedef struct tw_jpeg_component {
    int id, across, down, quantizer;
    int columns, rows; /* In blocks. */
    bool scanned;
    uint64_t *nonzero; /* In a progressive picture, a bit for each coefficient of each block. */
} tw_jpeg_component;

typedef struct tw_jpeg_frame {
    bool progressive;
    int columns, rows; /* In units that hold every component. */
    int component_count;
    tw_jpeg_component components[4];
    tw_jpeg_table tables[2][4]; /* DC, then AC. */
    bool quantizers[4];         /* Which are defined. */
    int restart_interval;
} tw_jpeg_frame;

/* Takes in a DHT segment. */
bool tw_jpeg_read_tables(tw_jpeg_frame *frame, tw_reader segment, tw_error *error);
/* Given an SOS segment, moves `file` past the last byte that the scan uses. */
bool tw_jpeg_walk_scan(tw_jpeg_frame *frame, tw_reader segment, tw_reader *file, tw_error *error);

#endif
