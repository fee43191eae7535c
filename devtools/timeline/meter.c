#include "timeline/meter.h"

#include <inttypes.h>
#include <string.h>

#include "base/log.h"
#include "base/text.h"
#include "platform/os.h"

enum { NO_ROW = -1 };

/* Figures that changed every frame could not be read. */
static const uint64_t batch_time = 500000000;

static const char *const part_titles[TW_PART_COUNT] = {"update", "sound",    "draw",
                                                       "render", "timeline", "present"};

/* Blocks whose titles differ only in their numbers share a row. */
static int find_row(tw_meter *meter, tw_id format) {
    int parent = meter->depth > 0 ? meter->open[meter->depth - 1].row : NO_ROW;
    for (int row = TW_PART_COUNT; row < meter->row_count; row++) {
        if (meter->rows[row].format == format && meter->rows[row].parent == parent) {
            return row;
        }
    }
    if (meter->row_count == TW_METER_ROWS) {
        return NO_ROW;
    }
    meter->rows[meter->row_count] = (tw_meter_row){format, parent};
    return meter->row_count++;
}

static void begin(tw_meter *meter, int row, const char *title) {
    tw_meter_span *span = &meter->open[meter->depth].span;
    meter->open[meter->depth++].row = row;
    snprintf(span->title, sizeof span->title, "%s", title);
    if (row != NO_ROW) {
        memcpy(meter->rows[row].title, span->title, sizeof span->title);
    }
    span->start = tw_os_now();
}

static void end(tw_meter *meter) {
    if (--meter->depth >= TW_METER_DEPTH) {
        return;
    }
    tw_meter_span *span = &meter->open[meter->depth].span;
    span->length = tw_os_now() - span->start;
    meter->spans[meter->span_count++ % TW_METER_SPANS] = *span;
    if (meter->open[meter->depth].row != NO_ROW) {
        meter->rows[meter->open[meter->depth].row].in_frame += span->length;
    }
}

static void watch_log(void *user, const char *format, const char *title) {
    tw_meter *meter = user;
    if (meter->muted) {
        return;
    }
    if (title == NULL) {
        /* A block that began in an earlier part has been ended with it. */
        bool in_part =
            meter->depth == 1 && meter->open[0].row != NO_ROW && meter->open[0].row < TW_PART_COUNT;
        if (meter->depth > 0 && !in_part) {
            end(meter);
        }
    } else if (meter->depth < TW_METER_DEPTH) {
        begin(meter, find_row(meter, tw_id_of(format)), title);
    } else {
        meter->depth++;
    }
}

void tw_meter_start(tw_meter *meter) {
    for (; meter->row_count < TW_PART_COUNT; meter->row_count++) {
        tw_meter_row *row = &meter->rows[meter->row_count];
        row->parent = NO_ROW;
        snprintf(row->title, sizeof row->title, "%s", part_titles[meter->row_count]);
    }
    meter->origin = meter->batch_start = tw_os_now();
    tw_log_watch(watch_log, meter);
}

void tw_meter_stop(void) {
    tw_log_watch(NULL, NULL);
}

void tw_meter_leave(tw_meter *meter) {
    while (meter->depth > 0) {
        end(meter);
    }
    meter->muted = false;
}

void tw_meter_enter(tw_meter *meter, tw_frame_part part) {
    tw_meter_leave(meter);
    begin(meter, (int)part, part_titles[part]);
    meter->muted = part == TW_PART_TIMELINE;
}

static float milliseconds(uint64_t nanoseconds) {
    return (float)((double)nanoseconds / 1e6);
}

void tw_meter_end_frame(tw_meter *meter, tw_meter_frame frame) {
    tw_meter_leave(meter);
    frame.end = tw_os_now();
    for (int part = 0; part < TW_PART_COUNT; part++) {
        frame.part_ms[part] = milliseconds(meter->rows[part].in_frame);
    }
    meter->frames[meter->frame_count++ % TW_METER_FRAMES] = frame;
    bool ends_batch = frame.end - meter->batch_start >= batch_time;
    float frames = (float)++meter->batch_frames;
    for (tw_meter_row *row = meter->rows; row < meter->rows + meter->row_count; row++) {
        row->sum += row->in_frame;
        row->most = row->in_frame > row->most ? row->in_frame : row->most;
        row->in_frame = 0;
        if (ends_batch) {
            row->mean_ms = milliseconds(row->sum) / frames;
            row->most_ms = milliseconds(row->most);
            row->sum = row->most = 0;
        }
    }
    if (ends_batch) {
        meter->frames_per_second = frames * 1000 / milliseconds(frame.end - meter->batch_start);
        meter->batch_start = frame.end;
        meter->batch_frames = 0;
    }
}

const tw_meter_frame *tw_meter_frame_at(const tw_meter *meter, int back) {
    static const tw_meter_frame none = {0};
    return (uint64_t)back < meter->frame_count
               ? &meter->frames[(meter->frame_count - 1 - (uint64_t)back) % TW_METER_FRAMES]
               : &none;
}

/* A title may have been cut inside a character, which decoding mends. */
static void put_string(tw_buffer *json, const char *text) {
    tw_buffer_print(json, "\"");
    while (*text != '\0') {
        uint32_t codepoint = tw_utf8_next(&text);
        char bytes[5] = {0};
        tw_utf8_encode(codepoint, bytes);
        if (codepoint < ' ' || codepoint == '"' || codepoint == '\\') {
            tw_buffer_print(json, "\\u%04x", (unsigned)codepoint);
        } else {
            tw_buffer_print(json, "%s", bytes);
        }
    }
    tw_buffer_print(json, "\"");
}

/* In microseconds, and with no float, whose point a locale could change. */
static void put_time(tw_buffer *json, const char *key, uint64_t nanoseconds) {
    tw_buffer_print(json, ",\"%s\":%" PRIu64 ".%03u", key, nanoseconds / 1000,
                    (unsigned)(nanoseconds % 1000));
}

static void put_event(tw_buffer *json, char type, const char *name, uint64_t time) {
    tw_buffer_print(json, ",\n{\"ph\":\"%c\",\"pid\":1,\"tid\":1,\"name\":", type);
    put_string(json, name);
    put_time(json, "ts", time);
}

static void put_counters(tw_buffer *json, const tw_meter_frame *frame, uint64_t time) {
    /* A viewer labels a counter with both words. */
    static const char *const names[][2] = {
        {"tick", "number"}, {"draw", "calls"}, {"items", "drawn"}, {"voices", "playing"}, {"heap", "bytes"}};
    const uint64_t values[] = {frame->tick, frame->draw_calls, frame->items, frame->voices,
                               frame->game_bytes};
    for (int i = 0; i < TW_COUNT(names); i++) {
        put_event(json, 'C', names[i][0], time);
        tw_buffer_print(json, ",\"args\":{\"%s\":%" PRIu64 "}}", names[i][1], values[i]);
    }
}

static uint64_t oldest(uint64_t count, uint64_t capacity) {
    return count > capacity ? count - capacity : 0;
}

bool tw_meter_write_trace(const tw_meter *meter, const char *title, tw_buffer *json) {
    tw_buffer_print(
        json, "{\"traceEvents\":[\n{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\",\"args\":{\"name\":");
    put_string(json, title);
    tw_buffer_print(json, "}}");
    for (uint64_t i = oldest(meter->span_count, TW_METER_SPANS); i < meter->span_count; i++) {
        const tw_meter_span *span = &meter->spans[i % TW_METER_SPANS];
        put_event(json, 'X', span->title, span->start - meter->origin);
        put_time(json, "dur", span->length);
        tw_buffer_print(json, "}");
    }
    for (uint64_t i = oldest(meter->frame_count, TW_METER_FRAMES); i < meter->frame_count; i++) {
        const tw_meter_frame *frame = &meter->frames[i % TW_METER_FRAMES];
        put_counters(json, frame, frame->end - meter->origin);
    }
    tw_buffer_print(json, "\n]}\n");
    return !json->failed;
}
