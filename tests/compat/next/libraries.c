/* A console program: the library heap and local memory. */
#include "../0.1/expect.h"

typedef struct {
    int32_t count;
} State;

static void start(tw_sim *sim) {
    char *text = tw_library_malloc(4);
    memcpy(text, "abc", 4);
    text = tw_library_resize(NULL, tw_library_realloc(text, 100), 100, 5000);
    EXPECT(reads(text, "abc") && text[4999] == 0);
    tw_library_free(text);
    EXPECT(tw_library_set_root(sim, "counter", tw_library_calloc(1, sizeof(int))));
}

static void update(tw_sim *sim) {
    ((State *)tw_state(sim))->count = ++*(int *)tw_library_root(sim, "counter");
    ++*(int *)tw_local_memory("updates", sizeof(int));
}

static void never_called(tw_sim *sim) {
    EXPECT(sim == NULL);
}

int main(void) {
    const tw_game game = {.start = start,
                          .update = update,
                          .before_reload = never_called,
                          .after_reload = never_called,
                          .state_size = sizeof(State)};
    tw_sim *sim = tw_sim_create(&game, 1, NULL);
    tw_sim_step(sim);
    tw_snapshot *snapshot = tw_snapshot_create(sim);
    tw_sim_step(sim);
    EXPECT(tw_sim_restore(sim, snapshot, NULL));
    tw_sim_step(sim);
    EXPECT(((State *)tw_state(sim))->count == 2 && *(int *)tw_local_memory("updates", sizeof(int)) == 3);
    EXPECT(tw_library_root(sim, "other") == NULL && tw_library_used(sim) > 0);
    tw_snapshot_destroy(snapshot);
    tw_sim_destroy(sim);
    puts("passed");
    return 0;
}
