#include "local/drops.h"

#include <tickwell/internal/warnings.h>

#include "base/text.h"
#include "platform/file.h"
#include "platform/os.h"
#include "sim/drops.h"

/* Of one tick. The count also bounds the time that a game takes to go through them. */
enum { MOST_BYTES = 4 * TW_MAX_DROPPED_SIZE, MOST_FILES = 1000, MOST_SHARED_FILES = 64 };

typedef struct verdict {
    tw_drop_problem problem;
    tw_error cause;
} verdict;

/* The last part of the path, as text that can be shown and can't be taken for a path. */
static void append_name(tw_buffer *message, const char *path) {
    const char *end = path + strlen(path);
    while (end > path && end[-1] == '/') {
        end--;
    }
    const char *name = end;
    while (name > path && name[-1] != '/') {
        name--;
    }
    while (name < end) {
        const char *start = name;
        const uint32_t letter = tw_utf8_next(&name);
        if (letter < ' ' || letter == '\\' || letter == 0xFFFD) {
            tw_buffer_print(message, "\xEF\xBF\xBD");
        } else {
            tw_buffer_append(message, start, (size_t)(name - start));
        }
    }
}

static verdict refuse_size(bool is_shared, bool is_for_all) {
    verdict result = {TW_DROP_TOO_LARGE};
    const unsigned limit =
        is_shared ? TW_MAX_SHARED_DROP_SIZE >> 10 : (is_for_all ? MOST_BYTES : TW_MAX_DROPPED_SIZE) >> 20;
    tw_fail(&result.cause, "%s larger than the limit of %u %s",
            is_for_all ? "with the other files, it is" : "it is", limit,
            is_shared ? "KiB for a match" : "MiB");
    return result;
}

/* `taken` is how many bytes this tick has already. */
static verdict read_file(const char *path, bool is_shared, size_t taken, tw_buffer *contents) {
    const size_t most = is_shared ? TW_MAX_SHARED_DROP_SIZE : TW_MAX_DROPPED_SIZE;
    tw_os_file_info info = {0};
    tw_os_stat(path, &info); /* If that fails so does reading, which says why. */
    if (info.folder) {
        return (verdict){TW_DROP_FOLDER, {"it is a folder; drop the files that are in it"}};
    }
    /* A pipe would keep the game waiting. */
    if (info.special) {
        return (verdict){TW_DROP_UNREADABLE, {"it is not a plain file"}};
    }
    if (info.size > most || taken + info.size > (is_shared ? most : MOST_BYTES)) {
        return refuse_size(is_shared, info.size <= most);
    }
    tw_error error;
    verdict result = {TW_DROP_FINE};
    if (!tw_file_read(path, most, contents, &error)) {
        /* The error starts with the path, and if that is very long it has nothing else. */
        const bool has_cause =
            tw_text_starts(error.message, path) && strlen(error.message) > strlen(path) + 2;
        result.problem = TW_DROP_UNREADABLE;
        tw_fail(&result.cause, "%s", has_cause ? error.message + strlen(path) + 2 : "can't read it");
    }
    return result;
}

/* False if there is no room for another. */
static bool measure_waiting(const tw_frame *inbox, int most_files, size_t *bytes) {
    int count = 0;
    for (size_t i = 0; tw_frame_message(inbox, i) != NULL; i++) {
        const tw_message *message = tw_frame_message(inbox, i);
        if (message->name == tw_id_of(TW_DROP_MESSAGE)) {
            *bytes += message->size;
            count++;
        }
    }
    if (count >= most_files) {
        TW_WARN_ONCE("more than %d files were dropped at once; the rest are left out", most_files);
    }
    return count < most_files;
}

static int32_t in_steps(float place) {
    return tw_to_int(tw_round(tw_clamp(place, -TW_FARTHEST_POINTER, TW_FARTHEST_POINTER) * TW_POINTER_STEPS));
}

static void read_drop(tw_local *local, const tw_device_event *drop) {
    tw_frame *inbox = tw_sim_inbox(local->sim);
    const bool in_match = local->seats.in_match;
    size_t taken = 0;
    if (!measure_waiting(inbox, in_match ? MOST_SHARED_FILES : MOST_FILES, &taken)) {
        return;
    }
    tw_drop_head head = {0};
    tw_buffer name = {0};
    tw_buffer body = {0};
    verdict result = {TW_DROP_NOT_SHARED, {"files can't be dropped in an online match"}};
    if (!in_match || tw_game_of(local->sim)->drops.shares_online) {
        head = (tw_drop_head){in_steps(drop->x), in_steps(drop->y)};
        append_name(&name, drop->text);
        result = read_file(drop->text, in_match, in_match ? taken + name.size : taken, &body);
    }
    head.problem = result.problem;
    if (result.problem != TW_DROP_FINE) {
        tw_buffer_print(&body, "%s%s%s", tw_buffer_text(&name), name.size > 0 ? ": " : "",
                        result.cause.message);
        tw_warn("%s", tw_buffer_text(&body));
    }
    tw_buffer data = {0};
    const int player = tw_seated_as(&local->mapper, local->mapper.keyboard.player);
    if (name.failed || body.failed || !tw_buffer_append(&data, &head, sizeof head) ||
        !tw_buffer_append(&data, tw_buffer_text(&name), name.size + 1) ||
        !tw_buffer_append(&data, body.bytes, body.size) ||
        !tw_frame_add_message(
            inbox, (tw_message){tw_id_of(TW_DROP_MESSAGE), (uint32_t)data.size, data.bytes, player})) {
        tw_warn("%s: not enough memory to take the dropped file", tw_buffer_text(&name));
    }
    tw_buffer_free(&data);
    tw_buffer_free(&body);
    tw_buffer_free(&name);
}

const struct tw_drop_reader *tw_internal_drop_reader(void) {
    static const tw_drop_reader reader = {read_drop};
    return &reader;
}
