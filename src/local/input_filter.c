#include "local/input_filter.h"

typedef struct Gate {
    tw_input_filter *filter;
    tw_change_taker *add;
    void *user;
} Gate;

static void pass_if_open(void *user, const tw_change *change) {
    const Gate *gate = user;
    const int channel = tw_channel_of(change);
    if (channel >= TW_CHANNEL_WINDOW || gate->filter->frames_left_open[channel] > 0) {
        tw_input_state_apply(&gate->filter->passed, change);
        gate->add(gate->user, change);
    }
}

static void open_what_was_read(tw_input_filter *filter, tw_sim *sim) {
    const bool hears_keys = tw_sim_listens_to(sim, TW_EVENT_KEY);
    const bool hears_pointer = hears_keys || tw_sim_listens_to(sim, TW_EVENT_POINTER);
    for (int channel = 0; channel < TW_CHANNEL_WINDOW; channel++) {
        const bool is_heard =
            channel < TW_CHANNEL_MOUSE ? hears_keys : channel == TW_CHANNEL_MOUSE && hears_pointer;
        int *left = &filter->frames_left_open[channel];
        *left = is_heard || tw_bit_at(filter->reads.read.bits, channel)
                    ? tw_game_of(sim)->tick_rate
                    : tw_max_int(*left - (channel == TW_CHANNEL_TEXT || channel == TW_CHANNEL_EDITS), 0);
    }
    filter->reads.read = (tw_channel_set){0};
    tw_sim_watch_reads(sim, &filter->reads);
}

void tw_input_filter_begin(tw_input_filter *filter, tw_sim *sim, tw_change_taker *add, void *user) {
    open_what_was_read(filter, sim);
    const tw_input_state passed = filter->passed;
    tw_input_state_compare(&passed, &filter->actual, pass_if_open, &(Gate){filter, add, user});
}

void tw_input_filter_pass(tw_input_filter *filter, const tw_change *change, tw_change_taker *add,
                          void *user) {
    tw_input_state_apply(&filter->actual, change);
    pass_if_open(&(Gate){filter, add, user}, change);
}
