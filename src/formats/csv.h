/* Splits the text of a spreadsheet into rows of cells, as RFC 4180 has it and as spreadsheets save it. Cells
 * are parted by commas, semicolons or tabs: whichever a first line "sep=;" names, or else whichever the first
 * row that has any has most of. */
#ifndef TW_FORMATS_CSV_H
#define TW_FORMATS_CSV_H

#include "base/buffer.h"

#define TW_MAX_CSV_COLUMNS 16384

typedef struct tw_csv {
    const char *name;
    tw_buffer text; /* The cells are made in place, so they last until it is closed. */
    tw_buffer cells;
    size_t at;
    char separator;
    int line, next_line; /* The first is where the present row starts. */
    int count;           /* Of its cells. */
    bool failed;
} tw_csv;

/* Errors start with `name` and the line. It must be closed even if this fails. */
bool tw_csv_open(tw_csv *csv, const char *name, const uint8_t *bytes, size_t size, tw_error *error);
void tw_csv_close(tw_csv *csv);
/* Moves to the next row. False after the last, and after an error, which sets `failed`. */
bool tw_csv_next(tw_csv *csv, tw_error *error);
/* Empty for a column that the row does not have. */
const char *tw_csv_cell(const tw_csv *csv, int column);

#endif
