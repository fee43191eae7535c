/* Times nested blocks frame by frame, for the overlay's figures and for a trace of the last few minutes. */
#ifndef TW_TIMELINE_METER_H
#define TW_TIMELINE_METER_H

#include "base/buffer.h"

enum {
    TW_METER_ROWS = 48,
    TW_METER_DEPTH = 16,
    TW_METER_TITLE = 48,
    TW_METER_SPANS = 1 << 16,
    TW_METER_FRAMES = 1 << 13
};

/* The app's own blocks, which are the first rows. */
typedef enum tw_frame_part {
    TW_PART_UPDATE,
    TW_PART_SOUND,
    TW_PART_DRAW,
    TW_PART_RENDER,
    TW_PART_TIMELINE,
    TW_PART_PRESENT,
    TW_PART_COUNT
} tw_frame_part;

typedef struct tw_meter_row {
    tw_id format;
    int parent;                 /* A row, or minus one. */
    char title[TW_METER_TITLE]; /* The latest. */
    uint64_t in_frame, sum, most;
    float mean_ms, most_ms; /* For one frame, over the last batch of them. */
} tw_meter_row;

typedef struct tw_meter_span {
    uint64_t start, length;
    char title[TW_METER_TITLE];
} tw_meter_span;

typedef struct tw_meter_frame {
    uint64_t end;
    float part_ms[TW_PART_COUNT];
    uint32_t tick, draw_calls, items, voices;
    size_t game_bytes;
} tw_meter_frame;

/* It is large, but only what is used of it is ever touched. */
typedef struct tw_meter {
    tw_meter_row rows[TW_METER_ROWS];
    int row_count;
    struct {
        int row;
        tw_meter_span span;
    } open[TW_METER_DEPTH];
    int depth;
    bool muted; /* The game's blocks are ignored, as they are while it races through a seek. */
    uint64_t origin, batch_start;
    int batch_frames;
    float frames_per_second;

    /* Rings, with how many each has ever had. */
    tw_meter_span spans[TW_METER_SPANS];
    tw_meter_frame frames[TW_METER_FRAMES];
    uint64_t span_count, frame_count;
} tw_meter;

/* `meter` must be zeroed. It then hears of this thread's log blocks. */
void tw_meter_start(tw_meter *meter);
void tw_meter_stop(void);

/* Ends the part before, and any block that is still open in it. */
void tw_meter_enter(tw_meter *meter, tw_frame_part part);
void tw_meter_leave(tw_meter *meter);
/* The caller fills the counts. */
void tw_meter_end_frame(tw_meter *meter, tw_meter_frame frame);
/* So many frames before the last. Zeroes, if there is none. */
const tw_meter_frame *tw_meter_frame_at(const tw_meter *meter, int back);

/* In the Trace Event Format, which Perfetto and Chrome open. */
bool tw_meter_write_trace(const tw_meter *meter, const char *title, tw_buffer *json);

#endif
