/* The errors of a real card, which no sound server gives. The linker puts a fake in libasound's place. */
#include "support/support.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>

#include "platform/linux/alsa.h"
#include "wait_until.h"

static struct {
    atomic_bool absent;
    atomic_int fault; /* What the open device answers. Only an underrun is cured by preparing it. */
    atomic_int opened, closed, written;
} card;

static atomic_int mixed;

static int open_card(void **device, const char *name, int stream, int mode) {
    (void)name, (void)stream, (void)mode;
    if (card.absent) {
        return -ENOENT;
    }
    *device = &card;
    card.fault = 0;
    card.opened++;
    return 0;
}

static int close_card(void *device) {
    (void)device;
    card.closed++;
    return 0;
}

static int prepare(void *device) {
    (void)device;
    int fault = -EPIPE;
    return atomic_compare_exchange_strong(&card.fault, &fault, 0) ? 0 : fault;
}

static long room(void *device) {
    (void)device;
    int fault = card.fault;
    return fault != 0 ? fault : 240;
}

static long write_frames(void *device, const void *samples, unsigned long frames) {
    (void)device, (void)samples;
    int fault = card.fault;
    card.written += fault == 0;
    return fault != 0 ? fault : (long)frames;
}

static const char *explain(int status) {
    return strerror(-status);
}

static int succeed(void) {
    return 0;
}

typedef void (*function)(void);

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker chooses the name. */
bool __wrap_tw_library_load(const char *file, const char *const *names, void *table, tw_error *error) {
    (void)file, (void)error;
    static const struct {
        const char *name;
        function address;
    } fakes[] = {{"snd_pcm_open", (function)open_card},      {"snd_pcm_close", (function)close_card},
                 {"snd_pcm_prepare", (function)prepare},     {"snd_pcm_avail_update", (function)room},
                 {"snd_pcm_writei", (function)write_frames}, {"snd_strerror", (function)explain}};
    for (function *entry = table; *names != NULL; names++, entry++) {
        *entry = (function)succeed;
        for (int index = 0; index < TW_COUNT(fakes); index++) {
            *entry = strcmp(*names, fakes[index].name) == 0 ? fakes[index].address : *entry;
        }
    }
    return true;
}

static void mix(void *user, float *samples, int frames) {
    (void)user;
    memset(samples, 0, (size_t)frames * sizeof(float[2]));
    mixed++;
}

static void wait_for_more(const atomic_int *count) {
    int before = *count;
    WAIT_UNTIL(*count > before + 3);
}

static tw_alsa *start(void) {
    card.absent = false;
    card.opened = card.closed = 0;
    tw_alsa *alsa = tw_alsa_open(mix, NULL, NULL);
    assert_non_null(alsa);
    wait_for_more(&card.written);
    return alsa;
}

static void assert_plays_on_after(int fault, int openings) {
    tw_alsa *alsa = start();
    card.fault = fault;
    wait_for_more(&card.written);
    tw_alsa_close(alsa);
    assert_int_equal(card.opened, openings);
    assert_int_equal(card.closed, openings);
}

TEST(after_an_underrun_the_same_device_plays_on) {
    assert_plays_on_after(-EPIPE, 1);
}

TEST(after_the_computer_has_slept_the_device_is_opened_again) {
    assert_plays_on_after(-ESTRPIPE, 2);
}

TEST(the_mix_goes_on_while_the_card_is_unplugged_and_is_heard_when_it_is_back) {
    tw_alsa *alsa = start();
    card.absent = true;
    card.fault = -ENODEV;
    WAIT_UNTIL(card.closed == 1);
    int written = card.written;
    wait_for_more(&mixed);
    assert_int_equal(card.written, written);
    card.absent = false;
    wait_for_more(&card.written);
    tw_alsa_close(alsa);
    assert_int_equal(card.closed, 2);
}

TEST(a_card_that_is_plugged_in_after_the_start_is_heard) {
    card.absent = true;
    tw_alsa *alsa = tw_alsa_open(mix, NULL, NULL);
    assert_non_null(alsa);
    wait_for_more(&mixed);
    card.absent = false;
    wait_for_more(&card.written);
    tw_alsa_close(alsa);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_an_underrun_the_same_device_plays_on),
        cmocka_unit_test(after_the_computer_has_slept_the_device_is_opened_again),
        cmocka_unit_test(the_mix_goes_on_while_the_card_is_unplugged_and_is_heard_when_it_is_back),
        cmocka_unit_test(a_card_that_is_plugged_in_after_the_start_is_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
