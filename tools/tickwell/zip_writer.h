/* Writes a zip archive in memory, after whatever the buffer holds already, such as a program. */
#ifndef TW_TOOLS_ZIP_WRITER_H
#define TW_TOOLS_ZIP_WRITER_H

#include "base/buffer.h"

/* Zeroed, it is empty. */
typedef struct tw_zip_writer {
    tw_buffer bytes;
    tw_buffer directory;
    uint32_t count;
    bool dated; /* Files get today's date. Otherwise the same files always give the same archive. */
} tw_zip_writer;

/* `name` is UTF-8. One that ends in "/" is a folder. */
bool tw_zip_add(tw_zip_writer *zip, const char *name, const tw_buffer *contents, bool executable,
                tw_error *error);
/* After this, `bytes` is the whole file. */
bool tw_zip_finish(tw_zip_writer *zip, tw_error *error);
void tw_zip_free(tw_zip_writer *zip);

/* Appends the low `size` bytes of a number, least significant first. */
void tw_put_number(tw_buffer *bytes, uint32_t number, int size);

#endif
