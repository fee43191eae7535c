#include "net/protocol.h"

#include <ctype.h>

#include "base/unicode.h"

void tw_reason_explain(tw_reason reason, uint32_t number, tw_error *words) {
    static const char *const plain[] = {
        [TW_OTHER_PROTOCOL] = TW_TRANSLATABLE(
            "The relay is for another version of this game's engine. One of them needs an update."),
        [TW_WRONG_KEY] =
            TW_TRANSLATABLE("The relay is not the one that this game knows: its key is different."),
        [TW_RELAY_FULL] = TW_TRANSLATABLE("The relay is full. Try again in a while."),
        [TW_RELAY_STOPPING] = TW_TRANSLATABLE("The relay is shutting down."),
        [TW_TOO_MANY_FROM_ADDRESS] =
            TW_TRANSLATABLE("The relay has had too many requests from your address. Try again in a minute."),
        [TW_TOO_MANY_GUESSES] =
            TW_TRANSLATABLE("Too many wrong codes have been tried from your address. Try again in a minute."),
        [TW_NO_SUCH_ROOM] = TW_TRANSLATABLE(
            "There is no room with that code. It may be mistyped, or everybody may have left."),
        [TW_ROOM_IS_LOCKED] = TW_TRANSLATABLE("That room is locked."),
        [TW_ROOM_FULL] = TW_TRANSLATABLE("That room is full. You can still watch."),
        [TW_NO_ROOM_TO_WATCH] = TW_TRANSLATABLE("That room has as many watchers as it can take."),
        [TW_SEAT_GONE] = TW_TRANSLATABLE("You were away for too long, and your seat is gone."),
        [TW_SEAT_MOVED] = TW_TRANSLATABLE("You have come back to this room from somewhere else."),
        [TW_REMOVED] = TW_TRANSLATABLE("The host has removed you from the room."),
        [TW_MAKER_LEFT] = TW_TRANSLATABLE("The room's maker left before the room was ready."),
        [TW_LOG_FULL] = TW_TRANSLATABLE(
            "The match has reached the longest that the relay can hold. Make a new room to play on."),
        [TW_MISUNDERSTOOD] = TW_TRANSLATABLE("The relay and this game did not understand each other."),
        [TW_NO_ANSWER] = TW_TRANSLATABLE(
            "The relay does not answer. It may be down, or your network may be off or block UDP."),
        [TW_NOT_ON_THIS_NETWORK] =
            TW_TRANSLATABLE("No room with that code answers on this network. A firewall may be in the way."),
        [TW_CONNECTION_LOST] =
            TW_TRANSLATABLE("The connection to the room was lost, and could not be made again.")};
    if (reason == TW_ROOM_FULL && number > 0) {
        TW_FAIL_PHRASE(
            words,
            TW_PLURAL("That room has only {count} free seat.", "That room has only {count} free seats."),
            TW_COUNT_ARG("count", number));
    } else if (reason == TW_SEAT_KEPT) {
        TW_FAIL_PHRASE(words,
                       TW_PLURAL("That room is full. A seat is being kept for someone who was dropped, for "
                                 "{count} more second.",
                                 "That room is full. A seat is being kept for someone who was dropped, for "
                                 "{count} more seconds."),
                       TW_COUNT_ARG("count", number));
    } else if (reason == TW_DESYNC) {
        TW_FAIL_PHRASE(words,
                       "Desync at tick {tick}: this machine's game no longer matches the room's. That is a "
                       "fault in the game, and not in your connection.",
                       TW_NUMBER_ARG("tick", number));
    } else {
        const bool is_known = (unsigned)reason < (unsigned)TW_COUNT(plain) && plain[reason] != NULL;
        tw_fail(words, "%s", plain[is_known ? reason : TW_MISUNDERSTOOD]);
    }
}

bool tw_room_code_read(const char *text, tw_room_code *code) {
    const char *in_link = strstr(text, "#room=");
    int length = 0;
    *code = (tw_room_code){""};
    for (text = in_link != NULL ? in_link + strlen("#room=") : text; *text != '\0'; text++) {
        const char character = (char)toupper((unsigned char)*text);
        if (character == '-' || isspace((unsigned char)character)) {
            continue;
        }
        if (length == TW_CODE_LENGTH ||
            (strchr(TW_CODE_CHARACTERS, character) == NULL && (length > 0 || character != TW_LAN_LETTER))) {
            return false;
        }
        code->text[length++] = character;
    }
    return length == TW_CODE_LENGTH;
}

/* By range and not by category, since `update` sees names, and categories change with Unicode's version. The
 * joiners stay, since Persian and emoji need them. */
static bool is_printable(uint32_t character) {
    static const uint32_t unprintable[][2] = {{0, 0x1F},        {0x7F, 0x9F},     {0x61C, 0x61C},
                                              {0x200B, 0x200B}, {0x200E, 0x200F}, {0x2028, 0x202E},
                                              {0x2060, 0x206F}, {0xFEFF, 0xFEFF}, {0xFFF9, 0xFFFF}};
    bool printable = true;
    for (int i = 0; i < TW_COUNT(unprintable); i++) {
        printable = printable && (character < unprintable[i][0] || character > unprintable[i][1]);
    }
    return printable;
}

tw_name tw_name_from(tw_bytes bytes) {
    tw_name name = {""};
    size_t length = 0;
    for (size_t at = 0; at < bytes.size;) {
        uint32_t character = 0;
        const size_t size = tw_utf8_decode(bytes.bytes + at, bytes.size - at, &character);
        if (size > 0 && is_printable(character) && (character != ' ' || length > 0)) {
            if (length + size >= sizeof name.text) {
                break;
            }
            memcpy(name.text + length, bytes.bytes + at, size);
            length += size;
        }
        at += size > 0 ? size : 1;
    }
    while (length > 0 && name.text[length - 1] == ' ') {
        name.text[--length] = '\0';
    }
    return name;
}
