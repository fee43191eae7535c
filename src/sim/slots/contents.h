/* What the writer and the reader of a slot's contents agree on. */
#ifndef TW_SIM_SLOTS_CONTENTS_H
#define TW_SIM_SLOTS_CONTENTS_H

#include "sim/slots/file.h"

/* Rows are the members and the constants of all types together. */
enum { TW_MAX_SLOT_TYPES = 1 << 16, TW_MAX_SLOT_ROWS = 1 << 20, TW_MAX_SLOT_PARTS = 1 << 22 };
enum { TW_MAX_SLOT_IDENTIFIER = 1023 };

/* What follows a type. */
enum { TW_NO_ROWS = 0, TW_MEMBER_ROWS = 1, TW_CONSTANT_ROWS = 2 };

#endif
