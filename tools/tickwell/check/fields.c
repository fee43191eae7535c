#include "fields.h"

#include <string.h>

#include "platform/file.h"

tw_probe_notes tw_read_notes(const tw_examination *exam, const tw_trial *trial, const char *ending) {
    tw_heap *heap = exam->setup.heap;
    tw_buffer file = {0};
    tw_file_read(tw_trial_file(&exam->setup, trial, ending), SIZE_MAX / 4, &file, NULL);
    const size_t size = file.size;
    const char *bytes = tw_heap_adopt(heap, &file);
    tw_probe_notes notes = {0};
    tw_probe_note_head head;
    for (size_t at = 0; at + sizeof head < size;) {
        memcpy(&head, bytes + at, sizeof head);
        at += sizeof head;
        const char *texts[4];
        for (int i = 0; i < TW_COUNT(texts); i++) {
            texts[i] = at < size ? bytes + at : "";
            at += strlen(texts[i]) + 1;
        }
        *tw_grow(heap, &notes) = (tw_probe_note){
            (tw_probe_note_kind)head.kind, head.tick, {texts[0], head.line}, texts[1], {texts[2], texts[3]}};
    }
    return notes;
}

/* The engine's own fields have no line that an author could change. */
static tw_place place_of(const tw_examination *exam, const tw_probe_note *note) {
    return note->place.file[0] != '\0' ? (tw_place){note->place.file, note->place.line} : exam->game_place;
}

static tw_probe_notes read_layout(tw_examination *exam) {
    tw_trial trial = {exam->reference, {.inspects_layout = true}};
    tw_trials_run(&exam->setup, &trial, 1, NULL);
    exam->game = trial.state;
    tw_probe_notes notes = tw_read_notes(exam, &trial, "notes");
    if (notes.count > 0 && notes.items->kind == TW_NOTE_GAME) {
        const tw_source_line place = notes.items->place;
        exam->game_place = (tw_place){tw_heap_print(exam->report->heap, "%s", place.file), place.line};
        notes = (tw_probe_notes){notes.items + 1, notes.count - 1};
    }
    return notes;
}

void tw_describe_game(tw_examination *exam) {
    read_layout(exam);
}

bool tw_check_layout(tw_examination *exam) {
    const tw_probe_notes notes = read_layout(exam);
    bool comparable = true;
    for (const tw_probe_note *note = notes.items; note < notes.items + notes.count; note++) {
        const bool is_fault = note->kind == TW_NOTE_LAYOUT_FAULT;
        const tw_finding finding = {is_fault ? TW_FAULT : TW_NOTE, place_of(exam, note), note->subject,
                                    .fix = note->texts[0][0] != '\0' ? note->texts[0] : NULL,
                                    .acceptable = true};
        comparable = !(tw_report_add(exam->report, finding) && is_fault) && comparable;
    }
    return comparable;
}

static void report_bad_value(tw_examination *exam, const tw_playthrough *play, const tw_probe_note *note) {
    tw_heap *heap = exam->setup.heap;
    const char *when = tw_heap_print(heap, "at tick %u of %s", note->tick, tw_play_name(exam, play));
    tw_finding finding = {TW_FAULT, place_of(exam, note), .acceptable = true};
    if (note->kind == TW_NOTE_NUMBER_IN_CHAR) {
        finding.cause = tw_heap_print(
            heap, "`%s` is a plain char that holds a number, %s %s, and char has no sign on ARM64",
            note->subject, note->texts[0], when);
        finding.fix = "use int8_t or uint8_t";
        finding.key = "plain char";
    } else {
        finding.cause = tw_heap_print(heap, "`%s` became NaN %s, and its bits differ between processors",
                                      note->subject, when);
        finding.fix = "look for 0 / 0, the root of a negative number, or arithmetic on an infinity; "
                      "tw_vec2_normalize and tw_sqrt give zero there";
        finding.key = "NaN";
    }
    tw_report_add(exam->report, finding);
}

/* NaN spreads, so only what has it first is worth a look. */
void tw_report_bad_values(tw_examination *exam, const tw_playthrough *play) {
    const tw_probe_notes notes = tw_read_notes(exam, &play->leader, "notes");
    uint32_t first_nan = UINT32_MAX;
    for (const tw_probe_note *note = notes.items; note < notes.items + notes.count; note++) {
        const bool is_nan = note->kind == TW_NOTE_NAN;
        const int accepted = exam->report->accepted;
        if (!is_nan || note->tick <= first_nan) {
            report_bad_value(exam, play, note);
            first_nan = is_nan && exam->report->accepted == accepted ? note->tick : first_nan;
        }
    }
}

tw_differences tw_compare_states(tw_examination *exam, tw_state_file a, tw_state_file b) {
    tw_heap *heap = exam->setup.heap;
    const uint32_t sizes[] = {a.trial->state.state_size, b.trial->state.state_size};
    if (sizes[0] != sizes[1] && sizes[0] != 0 && sizes[1] != 0) {
        return (tw_differences){
            {{"the size of the game's struct",
              exam->game_place,
              {tw_count_of(heap, sizes[0], "byte"), tw_count_of(heap, sizes[1], "byte")}}},
            1};
    }
    tw_probe_task task = {0};
    snprintf(task.differing[0], sizeof task.differing[0], "%s.%s", a.trial->name, a.ending);
    snprintf(task.differing[1], sizeof task.differing[1], "%s.%s", b.trial->name, b.ending);
    tw_trial trial = {exam->reference, task};
    tw_trials_run(&exam->setup, &trial, 1, NULL);
    const tw_probe_notes notes = tw_read_notes(exam, &trial, "notes");
    tw_differences differences = {.count = notes.count};
    if (trial.end != TW_TRIAL_STOPPED) {
        differences.failure = trial.last_words[0] != '\0' ? trial.last_words : trial.status;
    }
    for (int i = 0; i < notes.count && i < TW_PROBE_SHOWN_DIFFERENCES; i++) {
        const tw_probe_note *note = &notes.items[i];
        differences.first[i] =
            (tw_difference){note->subject, place_of(exam, note), {note->texts[0], note->texts[1]}};
    }
    return differences;
}

void tw_list_differences(tw_buffer *lines, const tw_differences *differences, const char *first,
                         const char *second) {
    for (int i = 0; i < differences->count && i < TW_PROBE_SHOWN_DIFFERENCES; i++) {
        const tw_difference *difference = &differences->first[i];
        tw_buffer_print(lines, "%s is %s %s, and %s %s\n", difference->path, difference->values[0], first,
                        difference->values[1], second);
    }
    if (differences->count > TW_PROBE_SHOWN_DIFFERENCES) {
        tw_buffer_print(lines, "and more fields differ\n");
    }
}
