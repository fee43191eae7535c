/* Wine never loses its sound device, so the linker puts a fake in XAudio2's place. */
#include "support/support.h"

#include <stdatomic.h>
#include <string.h>

#define COBJMACROS
#include <windows.h>
#include <xaudio2.h>

#include "platform/windows/win32.h"
#include "platform/windows/xaudio.h"
#include "wait_until.h"

static struct {
    IXAudio2EngineCallback *watcher;
    IXAudio2VoiceCallback *listener;
    atomic_bool absent, refuses;
    atomic_int created, released, voices, submitted;
} fake;

static atomic_int mixed;

static void destroy_voice(void) {
    fake.voices--;
}

static HRESULT start_voice(void) {
    return S_OK;
}

static HRESULT submit(void) {
    bool refuses = fake.refuses;
    fake.submitted += !refuses;
    return refuses ? E_FAIL : S_OK;
}

/* Each fake takes only as many arguments as it reads, which 64-bit Windows allows. */
#define FAKE(type, name, function) \
    .name = (__typeof__(((type##Vtbl *)NULL)->name))(tw_win32_function)(function)

static IXAudio2MasteringVoiceVtbl master_functions = {
    FAKE(IXAudio2MasteringVoice, DestroyVoice, destroy_voice)};
static IXAudio2SourceVoiceVtbl source_functions = {FAKE(IXAudio2SourceVoice, DestroyVoice, destroy_voice),
                                                   FAKE(IXAudio2SourceVoice, Start, start_voice),
                                                   FAKE(IXAudio2SourceVoice, SubmitSourceBuffer, submit)};

static HRESULT create_master(IXAudio2 *engine, IXAudio2MasteringVoice **result) {
    (void)engine;
    static IXAudio2MasteringVoice voice = {&master_functions};
    *result = &voice;
    fake.voices++;
    return S_OK;
}

static HRESULT create_source(IXAudio2 *engine, IXAudio2SourceVoice **result, const WAVEFORMATEX *format,
                             UINT32 flags, float ratio, IXAudio2VoiceCallback *listener) {
    (void)engine, (void)format, (void)flags, (void)ratio;
    static IXAudio2SourceVoice voice = {&source_functions};
    *result = &voice;
    fake.listener = listener;
    fake.voices++;
    return S_OK;
}

static HRESULT watch(IXAudio2 *engine, IXAudio2EngineCallback *watcher) {
    (void)engine;
    fake.watcher = watcher;
    return S_OK;
}

static ULONG release(void) {
    fake.released++;
    return 0;
}

static HRESULT create_engine(IXAudio2 **result) {
    static IXAudio2Vtbl functions = {FAKE(IXAudio2, Release, release),
                                     FAKE(IXAudio2, RegisterForCallbacks, watch),
                                     FAKE(IXAudio2, CreateMasteringVoice, create_master),
                                     FAKE(IXAudio2, CreateSourceVoice, create_source)};
    static IXAudio2 engine = {&functions};
    *result = &engine;
    fake.refuses = false;
    fake.created++;
    return S_OK;
}

static UINT count_devices(void) {
    return !fake.absent;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses the names. */
UINT (*__wrap___imp_waveOutGetNumDevs)(void) = count_devices;

tw_win32_function __wrap_tw_win32_find(HMODULE library, const char *name) {
    (void)library;
    return strcmp(name, "XAudio2Create") == 0 ? (tw_win32_function)create_engine : NULL;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void mix(void *user, float *samples, int frames) {
    (void)user;
    memset(samples, 0, (size_t)frames * sizeof(float[2]));
    mixed++;
}

static tw_xaudio *start(void) {
    fake.absent = false;
    fake.created = fake.released = fake.submitted = mixed = 0;
    tw_xaudio *speaker = tw_xaudio_open(mix, NULL, NULL);
    assert_non_null(speaker);
    WAIT_UNTIL(fake.submitted == 4);
    return speaker;
}

static void assert_closes_all(tw_xaudio *speaker, int engines) {
    tw_xaudio_close(speaker);
    assert_int_equal(fake.created, engines);
    assert_int_equal(fake.released, engines);
    assert_int_equal(fake.voices, 0);
}

TEST(a_block_is_mixed_for_each_that_has_played) {
    tw_xaudio *speaker = start();
    fake.listener->lpVtbl->OnBufferEnd(fake.listener, NULL);
    WAIT_UNTIL(fake.submitted == 5);
    assert_closes_all(speaker, 1);
    assert_int_equal(mixed, 5);
}

TEST(the_mix_goes_on_while_the_device_is_gone_and_is_heard_when_it_is_back) {
    tw_xaudio *speaker = start();
    fake.absent = true;
    fake.watcher->lpVtbl->OnCriticalError(fake.watcher, E_FAIL);
    WAIT_UNTIL(mixed > 60);
    assert_int_equal(fake.submitted, 4);
    fake.absent = false;
    WAIT_UNTIL(fake.submitted == 8);
    assert_closes_all(speaker, 2);
}

TEST(a_device_that_is_plugged_in_after_the_start_is_heard) {
    fake.absent = true;
    fake.created = fake.released = fake.submitted = mixed = 0;
    tw_xaudio *speaker = tw_xaudio_open(mix, NULL, NULL);
    assert_non_null(speaker);
    WAIT_UNTIL(mixed > 0);
    fake.absent = false;
    WAIT_UNTIL(fake.submitted == 4);
    assert_closes_all(speaker, 1);
}

TEST(an_engine_that_refuses_a_block_is_replaced) {
    tw_xaudio *speaker = start();
    fake.refuses = true;
    fake.listener->lpVtbl->OnBufferEnd(fake.listener, NULL);
    WAIT_UNTIL(fake.submitted == 8);
    assert_closes_all(speaker, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_is_mixed_for_each_that_has_played),
        cmocka_unit_test(the_mix_goes_on_while_the_device_is_gone_and_is_heard_when_it_is_back),
        cmocka_unit_test(a_device_that_is_plugged_in_after_the_start_is_heard),
        cmocka_unit_test(an_engine_that_refuses_a_block_is_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
