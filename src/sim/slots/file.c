#include "sim/slots/file.h"

#include "base/text.h"

bool tw_is_slot_name(const char *name) {
    return name != NULL && name[0] != '\0' && strlen(name) <= TW_MAX_SLOT_NAME && tw_utf8_is_valid(name);
}

tw_slot_name_text tw_slot_name_from(const char *text) {
    tw_slot_name_text name = {""};
    for (size_t length = 0; *text != '\0';) {
        char bytes[4];
        const size_t size = (size_t)tw_utf8_encode(tw_utf8_next(&text), bytes);
        if (length + size > TW_MAX_SLOT_NAME) {
            break;
        }
        memcpy(name.text + length, bytes, size);
        length += size;
    }
    return name;
}

bool tw_slot_is_newer(const tw_listed_slot *slot, const tw_game *game) {
    return slot->format > TW_SLOT_FORMAT || slot->save_version > game->save_version;
}

static void put_text(tw_buffer *file, const char *text) {
    const tw_slot_name_text name = tw_slot_name_from(text != NULL ? text : "");
    const uint8_t length = (uint8_t)strlen(name.text);
    tw_buffer_append(file, &length, sizeof length);
    tw_buffer_append(file, name.text, length);
}

static bool wrap(const tw_game *game, const char *name, tw_bytes contents, tw_buffer *file) {
    const tw_seal seal = tw_seal_for(TW_SLOT_LETTER, TW_SLOT_FORMAT, game->save_version);
    tw_buffer_append(file, &seal, sizeof seal);
    put_text(file, name);
    put_text(file, game->internal.identity != NULL ? game->internal.identity : game->name);
    put_text(file, game->title);
    tw_buffer_append(file, &(uint32_t){(uint32_t)contents.size}, sizeof(uint32_t));
    if (file->failed || !tw_slot_pack(contents, file)) {
        return false;
    }
    tw_seal_close(file->bytes, file->size);
    return true;
}

bool tw_slot_file_make(const tw_game *game, const char *name, const tw_image *image, tw_buffer *file,
                       tw_error *error) {
    tw_buffer contents = {0};
    const bool made = tw_slot_contents_write(image, &contents, error) &&
                      (wrap(game, name, (tw_bytes){contents.bytes, contents.size}, file) ||
                       tw_fail(error, TW_SLOT_NEEDS_MEMORY));
    tw_buffer_free(&contents);
    return made;
}

static bool take_text(tw_bytes file, size_t *at, tw_slot_name_text *name) {
    if (*at >= file.size || file.bytes[*at] >= file.size - *at) {
        return false;
    }
    const size_t length = file.bytes[*at];
    *name = (tw_slot_name_text){""};
    memcpy(name->text, file.bytes + *at + 1, length);
    *at += 1 + length;
    return strlen(name->text) == length && tw_utf8_is_valid(name->text);
}

static bool take_listing(tw_bytes file, size_t *at, tw_listed_slot *slot) {
    tw_seal seal;
    if (!tw_seal_read(file, TW_SLOT_LETTER, &seal)) {
        return false;
    }
    *slot = (tw_listed_slot){.format = seal.format, .save_version = seal.save_version};
    *at = sizeof seal;
    return seal.format > 0 && take_text(file, at, &slot->name) && tw_is_slot_name(slot->name.text);
}

bool tw_slot_file_listing(tw_bytes file, tw_listed_slot *slot) {
    return take_listing(file, &(size_t){0}, slot);
}

bool tw_slot_file_head(tw_bytes file, tw_slot_head *head, tw_error *error) {
    size_t at = 0;
    if (!take_listing(file, &at, &head->listed)) {
        return tw_fail(error, TW_SLOT_IS_DAMAGED);
    }
    if (head->listed.format > TW_SLOT_FORMAT) {
        return tw_fail(error, TW_SLOT_IS_NEWER);
    }
    if (!take_text(file, &at, &head->identity) || !take_text(file, &at, &head->title) ||
        file.size - at < sizeof head->contents_size) {
        return tw_fail(error, TW_SLOT_IS_DAMAGED);
    }
    memcpy(&head->contents_size, file.bytes + at, sizeof head->contents_size);
    at += sizeof head->contents_size;
    head->packed = (tw_bytes){file.bytes + at, file.size - at};
    return head->contents_size <= TW_MAX_SLOT_CONTENTS ||
           tw_fail(error, "it is larger than the limit of %d MiB", TW_MAX_SLOT_CONTENTS >> 20);
}

bool tw_slot_file_image(const tw_slot_head *head, tw_image *image, tw_error *error) {
    tw_bytes contents;
    return tw_slot_unpack(head, image, &contents, error) && tw_slot_contents_read(contents, image, error);
}
