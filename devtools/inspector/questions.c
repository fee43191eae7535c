/* Asks devtools/queries when a field changed, when a condition came true, and why. */
#include <inttypes.h>
#include <string.h>

#include "inspector/model.h"

/* Of each frame. Someone is waiting, so it is most of one. */
static const uint64_t searching_time = 12000000;

void tw_question_cancel(tw_inspector *inspector) {
    tw_search_destroy(inspector->question.search);
    inspector->question.search = NULL;
    inspector->question.stage = TW_ASKING_NOTHING;
}

static void start(tw_inspector *inspector, tw_question question, const char *text, uint32_t from) {
    tw_query_error error = {0};
    tw_question_cancel(inspector);
    if (text[0] == '\0' || strlen(text) >= sizeof question.text) {
        tw_inspector_say(inspector, TW_BAD,
                         text[0] == '\0' ? "Select a field first." : "That path is too long.");
        return;
    }
    memcpy(question.text, text, strlen(text) + 1);
    question.search = tw_search_start(&inspector->timeline->rewinder, text, question.is_condition, from,
                                      question.is_backwards, &error);
    if (question.search != NULL) {
        inspector->question = question;
        tw_buffer_clear(&inspector->card.lines);
        tw_timeline_pause(inspector->timeline->app, true);
    } else if (question.is_condition) {
        inspector->condition_error = error;
        inspector->condition_box.is_selected = false;
        tw_inspector_begin_typing(inspector, TW_TYPING_CONDITION);
    } else {
        tw_inspector_say(inspector, TW_BAD, "%s", error.error.message);
    }
}

void tw_question_jump(tw_inspector *inspector, bool backwards) {
    const char *condition = inspector->condition_box.text;
    start(inspector,
          (tw_question){TW_ASKING_WHEN, .is_backwards = backwards, .is_condition = condition[0] != '\0'},
          condition[0] != '\0' ? condition : tw_selection(inspector), tw_timeline_place(inspector->timeline));
}

void tw_question_why(tw_inspector *inspector) {
    tw_error error;
    if (tw_why_is_available(&error)) {
        start(inspector, (tw_question){TW_ASKING_WHEN_FOR_WHY, .is_backwards = true}, tw_selection(inspector),
              tw_timeline_place(inspector->timeline) + 1);
    } else {
        tw_inspector_say(inspector, TW_AMBER, "%s", error.message);
    }
}

static void report(tw_inspector *inspector) {
    const tw_question *question = &inspector->question;
    const tw_search_status *status = &question->status;
    if (status->state == TW_SEARCH_FOUND) {
        tw_timeline_seek(inspector->timeline->app, status->tick);
        tw_inspector_say(inspector, TW_GOOD, "It %s at tick %" PRIu32 ".%s",
                         question->is_condition ? "came true" : "changed", status->tick,
                         status->is_approximate ? " That was older code, so it may be a few ticks out." : "");
    } else if (status->state == TW_SEARCH_NOT_FOUND) {
        tw_inspector_say(inspector, TW_AMBER, "It never %s %s this tick.",
                         question->is_condition ? "comes true" : "changes",
                         question->is_backwards ? "before" : "after");
    } else if (status->state == TW_SEARCH_CRASHED) {
        tw_inspector_say(inspector, TW_BAD, "The game crashed after tick %" PRIu32 ", before it was found.",
                         status->tick);
    } else if (status->state == TW_SEARCH_TOO_WIDE) {
        tw_inspector_say(inspector, TW_BAD, "[*] can stand for at most %d items.", TW_MAX_QUERY_ITEMS);
    } else {
        tw_inspector_say(inspector, TW_BAD, "There is not enough memory to look.");
    }
}

static void ask_why(tw_inspector *inspector) {
    tw_question *question = &inspector->question;
    tw_error error;
    question->stage = TW_ASKING_NOTHING;
    tw_why *why = tw_why_ask(&inspector->timeline->rewinder, question->text, question->status.tick, &error);
    if (why != NULL) {
        tw_card_explain(&inspector->card, question->text, why);
        tw_why_destroy(why);
    } else if (question->status.tick == 0) {
        tw_inspector_say(inspector, TW_AMBER, "It has not changed since the start; %s", error.message);
    } else {
        tw_inspector_say(inspector, TW_BAD, "%s", error.message);
    }
}

void tw_question_work(tw_inspector *inspector) {
    tw_question *question = &inspector->question;
    const tw_question_stage stage = question->stage;
    if (stage == TW_ASKING_WHY) {
        ask_why(inspector);
    }
    if (question->search == NULL) {
        return;
    }
    question->status = tw_search_work(question->search, tw_os_now() + searching_time);
    const tw_search_state state = question->status.state;
    if (state == TW_SEARCH_RUNNING) {
        return;
    }
    tw_question_cancel(inspector);
    if (stage == TW_ASKING_WHEN_FOR_WHY && state == TW_SEARCH_FOUND) {
        question->stage = TW_ASKING_WHY;
        tw_timeline_seek(inspector->timeline->app, question->status.tick);
    } else if (stage == TW_ASKING_WHEN_FOR_WHY && state == TW_SEARCH_NOT_FOUND) {
        /* It has had this value since the game's `start`. */
        question->stage = TW_ASKING_WHY;
        question->status.tick = 0;
    } else {
        report(inspector);
    }
}
