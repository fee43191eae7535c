#include "platform/room_link.h"

bool tw_room_link_take(char *text, size_t capacity) {
    (void)capacity;
    text[0] = '\0';
    return false;
}

void tw_room_link_show(const char *code) {
    (void)code;
}

bool tw_room_link_exists(void) {
    return false;
}

void tw_room_link_copy(void) {
}
