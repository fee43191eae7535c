#include "match_edits.h"

static void send_note(tw_visit *visit, tw_edit_kind kind, uint32_t library, const char *path) {
    tw_writer note;
    note.size = 0;
    tw_write_number(&note, TW_NOTE_OF_EDIT, 1);
    tw_write_number(&note, kind, 1);
    tw_write_number(&note, library, 4);
    tw_write_bytes(&note, path, strlen(path));
    tw_client_say(&visit->client, TW_SAY_NOTE, tw_written(&note));
}

void tw_match_edit_send_code(tw_visit *visit, uint32_t library) {
    send_note(visit, TW_EDIT_OF_CODE, library, "");
}

void tw_match_edit_send_asset(tw_visit *visit, const char *path) {
    if (strlen(path) < TW_MAX_PIECE) {
        send_note(visit, TW_EDIT_OF_ASSET, 0, path);
    } else {
        tw_warn("%.100s...: the path is too long to be reloaded in a match", path);
    }
}

static size_t count_notes(const tw_visit *visit) {
    return visit->edits.size / sizeof(tw_edit_note);
}

static tw_edit_note note_at(const tw_visit *visit, size_t place) {
    return ((const tw_edit_note *)(const void *)visit->edits.bytes)[place];
}

static tw_reader body_at(tw_visit *visit, size_t place) {
    const tw_edit_note note = note_at(visit, place);
    return (tw_reader){tw_inflow_bytes(&visit->client.log).bytes + note.at, note.size};
}

static bool awaits_replay(tw_visit *visit) {
    for (size_t place = 0; place < count_notes(visit); place++) {
        tw_reader body = body_at(visit, place);
        if (tw_read_u8(&body) == TW_EDIT_REPLAY) {
            return true;
        }
    }
    return false;
}

static void read_first(tw_visit *visit, tw_match_edit *edit) {
    tw_reader body = body_at(visit, 0);
    edit->kind = (tw_edit_kind)tw_read_u8(&body);
    edit->library = tw_read_u32(&body);
    snprintf(edit->path, sizeof edit->path, "%.*s", (int)body.size, (const char *)body.bytes);
    edit->replays = awaits_replay(visit);
}

static void drop_first(tw_visit *visit) {
    visit->edits.size -= sizeof(tw_edit_note);
    memmove(visit->edits.bytes, visit->edits.bytes + sizeof(tw_edit_note), visit->edits.size);
}

bool tw_match_edits_take(tw_match_edits *edits, tw_visit *visit, bool is_halted, tw_match_edit *edit) {
    /* Where several windows have crashed, each has asked. */
    for (; count_notes(visit) > 0; drop_first(visit)) {
        read_first(visit, edit);
        if (edit->kind != TW_EDIT_REPLAY || edits->has_news) {
            break;
        }
    }
    if (count_notes(visit) == 0) {
        return false;
    }
    const uint32_t tick = note_at(visit, 0).tick;
    const tw_game_run *run = &visit->session->run;
    if (!edit->replays && (is_halted || run->confirmed != tick || run->tick != tick)) {
        if (is_halted && !edits->has_asked_for_replay && visit->client.phase == TW_CLIENT_IN_ROOM) {
            edits->has_asked_for_replay = true;
            send_note(visit, TW_EDIT_REPLAY, 0, "");
        }
        return false;
    }
    drop_first(visit);
    edits->has_news = edit->kind != TW_EDIT_REPLAY;
    edits->has_asked_for_replay = edits->has_asked_for_replay && edits->has_news;
    /* Another window may already have reported the ticks up to here, as the old code ran them. */
    visit->first_compared_tick = tick + 1;
    return true;
}
