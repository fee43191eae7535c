/* The build makes tw_engine_fields from the types that this includes. */
#include "sim/process.h"
#include "sim/state.h"
