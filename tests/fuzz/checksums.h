/* A changed byte never gets past a checksum, so these make each one in a file right again. */
#ifndef TEST_FUZZ_CHECKSUMS_H
#define TEST_FUZZ_CHECKSUMS_H

#include "base/buffer.h"

void mend_png_checksums(tw_buffer *file);
void mend_ogg_checksums(tw_buffer *file);

#endif
