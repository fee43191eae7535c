#include "net/kept_log.h"

enum { BLOCK = 2048 };

static uint32_t archived_size(const tw_kept_log *log) {
    return (uint32_t)(log->blocks.size / sizeof(uint32_t) * BLOCK);
}

static bool seek(const tw_log_archive *archive, uint32_t block, uint32_t offset) {
    return fseek(archive->file, (long)block * BLOCK + (long)offset, SEEK_SET) == 0;
}

static void read_span(tw_log_source *source, tw_stream_span span, uint8_t *bytes) {
    tw_kept_log *log = (tw_kept_log *)source;
    while (span.start < span.end && span.start < archived_size(log)) {
        const uint32_t block = ((const uint32_t *)(const void *)log->blocks.bytes)[span.start / BLOCK];
        const uint32_t in_block = BLOCK - span.start % BLOCK;
        const uint32_t size = span.end - span.start < in_block ? span.end - span.start : in_block;
        if (!seek(log->archive, block, span.start % BLOCK) ||
            fread(bytes, 1, size, log->archive->file) != size) {
            memset(bytes, 0, size);
            log->has_failed = true;
        }
        bytes += size;
        span.start += size;
    }
    if (span.start < span.end) {
        memcpy(bytes, log->tail.bytes + (span.start - archived_size(log)), span.end - span.start);
    }
}

void tw_kept_log_open(tw_kept_log *log, tw_log_archive *archive, uint32_t limit) {
    *log = (tw_kept_log){{0, read_span}, archive, limit};
}

void tw_kept_log_close(tw_kept_log *log) {
    if (log->blocks.size > 0) {
        tw_buffer_append(&log->archive->free_blocks, log->blocks.bytes, log->blocks.size);
    }
    log->archive->bytes -= log->size;
    tw_buffer_free(&log->blocks);
    tw_buffer_free(&log->tail);
}

static bool archive_block(tw_kept_log *log) {
    tw_log_archive *archive = log->archive;
    tw_buffer *spare = &archive->free_blocks;
    uint32_t block;
    if (spare->size > 0) {
        spare->size -= sizeof block;
        memcpy(&block, spare->bytes + spare->size, sizeof block);
    } else {
        block = archive->block_count++;
    }
    if (!seek(archive, block, 0) || fwrite(log->tail.bytes, 1, BLOCK, archive->file) != BLOCK ||
        fflush(archive->file) != 0 || !tw_buffer_append(&log->blocks, &block, sizeof block)) {
        tw_buffer_append(spare, &block, sizeof block);
        return false;
    }
    log->tail.size -= BLOCK;
    memmove(log->tail.bytes, log->tail.bytes + BLOCK, log->tail.size);
    return true;
}

void tw_kept_log_add(tw_kept_log *log, tw_record record) {
    tw_log_archive *archive = log->archive;
    tw_writer bytes;
    bytes.size = 0;
    tw_record_write(&bytes, record);
    log->has_failed = log->has_failed || log->size + bytes.size > log->limit ||
                      archive->bytes + bytes.size > archive->limit ||
                      !tw_buffer_append(&log->tail, bytes.bytes, bytes.size);
    if (!log->has_failed) {
        log->size += (uint32_t)bytes.size;
        archive->bytes += bytes.size;
        /* Input is of no use until its tick is closed, and would cost a packet of its own. */
        log->source.size = record.kind == TW_RECORD_INPUT ? log->source.size : log->size;
        /* What stays is enough for the repeats of those who keep up. */
        log->has_failed = archive->file != NULL && log->tail.size >= BLOCK + BLOCK / 2 && !archive_block(log);
    }
}
