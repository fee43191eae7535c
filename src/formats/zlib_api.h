/* zlib, set up in one way for all who inflate, deflate or take a CRC-32. */
#ifndef TW_FORMATS_ZLIB_API_H
#define TW_FORMATS_ZLIB_API_H

#define ZLIB_CONST
#include <zlib.h>

#endif
