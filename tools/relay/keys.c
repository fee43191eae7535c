/* The file has the line "secret HEX", the certificate's key and the certificate as PEM, and the line
 * "public KEY". That last follows from the rest, and is there to show damage. */
#include "keys.h"

#include <stdlib.h>

#include "base/text.h"
#include "platform/file.h"
#include "platform/os.h"
#include "platform/server/service.h"

enum { LONGEST_FILE = 16 << 10 };

static const char secret_label[] = "secret ";

static bool read_secrets(tw_relay_keys *keys, const char *text) {
    if (!tw_text_starts(text, secret_label)) {
        return false;
    }
    const char *digits = text + strlen(secret_label);
    if (strspn(digits, "0123456789abcdef") != 2 * sizeof keys->secret.bytes) {
        return false;
    }
    for (size_t i = 0; i < sizeof keys->secret.bytes; i++, digits += 2) {
        keys->secret.bytes[i] = (uint8_t)strtoul((const char[]){digits[0], digits[1], '\0'}, NULL, 16);
    }
    keys->certificate = tw_certificate_read(text);
    if (keys->certificate == NULL) {
        return false;
    }
    memcpy(keys->name.key, tw_public_key(&keys->secret).bytes, TW_KEY_SIZE);
    memcpy(keys->name.fingerprint, tw_certificate_fingerprint(keys->certificate).bytes, TW_KEY_SIZE);
    return true;
}

static tw_relay_name_text public_line(const tw_relay_keys *keys) {
    const tw_relay_name_text name = tw_relay_name_write(&keys->name);
    tw_relay_name_text line;
    snprintf(line.text, sizeof line.text, "public %s", name.text + strcspn(name.text, "/") + 1);
    return line;
}

static void free_secret_text(tw_buffer *text) {
    if (text->size > 0) {
        tw_crypto_wipe(text->bytes, text->size);
    }
    tw_buffer_free(text);
}

static bool make_keys(tw_relay_keys *keys, const char *path, tw_error *error) {
    tw_buffer text = {0};
    tw_buffer_reserve(&text, LONGEST_FILE);
    tw_crypto_random(&keys->secret, sizeof keys->secret);
    tw_buffer_print(&text, "%s", secret_label);
    for (size_t i = 0; i < sizeof keys->secret.bytes; i++) {
        tw_buffer_print(&text, "%02x", keys->secret.bytes[i]);
    }
    tw_buffer_print(&text, "\n");
    const bool made = tw_certificate_make(&text, error) &&
                      ((read_secrets(keys, tw_buffer_text(&text)) &&
                        tw_buffer_print(&text, "%s\n", public_line(keys).text)) ||
                       tw_fail(error, "%.400s: there is not enough memory to make it", path)) &&
                      tw_file_replace_private(path, text.bytes, text.size, error);
    free_secret_text(&text);
    if (made) {
        fprintf(stderr, "Made new keys in %s. Keep a copy: games can reach this relay only with these.\n",
                path);
    }
    return made;
}

static bool read_keys(tw_relay_keys *keys, const char *path, tw_error *error) {
    tw_buffer text = {0};
    if (!tw_file_read(path, LONGEST_FILE, &text, error)) {
        return false;
    }
    const bool is_sound = read_secrets(keys, tw_buffer_text(&text)) &&
                          strstr(tw_buffer_text(&text), public_line(keys).text) != NULL;
    free_secret_text(&text);
    if (!is_sound) {
        return tw_fail(error,
                       "%.300s: these keys are damaged. Put back a copy; or remove the file to get new keys, "
                       "which games that were shipped with the old ones will refuse",
                       path);
    }
    if (!tw_service_is_open_to_others(path)) {
        return true;
    }
    tw_os_make_private(path);
    if (tw_service_is_open_to_others(path)) {
        return tw_fail(error, "%.400s: other users can read these keys; give the file the mode 600", path);
    }
    fprintf(stderr, "Warning: other users could read %s. It is now closed to them.\n", path);
    return true;
}

bool tw_relay_keys_open(tw_relay_keys *keys, const char *folder, tw_error *error) {
    *keys = (tw_relay_keys){0};
    char path[TW_MAX_PATH];
    if (snprintf(path, sizeof path, "%s/keys.pem", folder) >= (int)sizeof path) {
        return tw_fail(error, "%.200s...: the path is too long", folder);
    }
    if (!tw_crypto_start(error) || !tw_os_make_private_folder(folder, error)) {
        return false;
    }
    /* Two relays that start at once must end up with the same keys. */
    const tw_os_lock lock = tw_os_lock_folder(folder);
    const bool opened = (tw_service_may_exist(path) ? read_keys : make_keys)(keys, path, error);
    tw_os_unlock(lock);
    return opened;
}

void tw_relay_keys_close(tw_relay_keys *keys) {
    tw_certificate_destroy(keys->certificate);
    tw_crypto_wipe(keys, sizeof *keys);
}
