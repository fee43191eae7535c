/* Alone in its file, so that a program's own definition keeps the linker from taking this one. */
#include "app/tools.h"

const tw_tools *const tw_linked_tools = NULL;
