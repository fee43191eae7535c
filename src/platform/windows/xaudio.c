#include "platform/windows/xaudio.h"

#include <tickwell/debug.h>
#include <tickwell/memory.h>

#include "platform/windows/win32.h"

#define COBJMACROS
#include <mmsystem.h>
#include <objbase.h>
#include <xaudio2.h>

/* XAudio2 works in passes of 10 ms. */
enum { BLOCK_FRAMES = TW_AUDIO_RATE / 100, BLOCK_COUNT = 4, FLOAT_SAMPLES = 3, BLOCKS_BETWEEN_TRIES = 50 };

#define BLOCK_TIME UINT64_C(10000000)
#define NO_DEVICE HRESULT_FROM_WIN32(ERROR_NOT_FOUND)

struct tw_xaudio {
    IXAudio2VoiceCallback listener; /* First, so that its address is the speaker's. */
    IXAudio2VoiceCallbackVtbl listener_functions;
    IXAudio2EngineCallback watcher;
    IXAudio2EngineCallbackVtbl watcher_functions;
    tw_audio_callback *callback;
    void *user;

    tw_thread *thread;
    tw_semaphore *started, *wake;
    HRESULT result;
    LONG closing, lost, queued; /* Interlocked; `wake` is posted when the thread should look at them. */

    IXAudio2 *engine;
    IXAudio2MasteringVoice *master;
    IXAudio2SourceVoice *voice;
    float blocks[BLOCK_COUNT][2 * BLOCK_FRAMES];
};

static void STDMETHODCALLTYPE on_block_played(IXAudio2VoiceCallback *listener, void *block) {
    (void)block;
    tw_xaudio *speaker = (tw_xaudio *)listener;
    InterlockedDecrement(&speaker->queued);
    tw_semaphore_post(speaker->wake);
}

/* The device has gone, with none to take its place. This engine will never play again. */
static void STDMETHODCALLTYPE on_critical_error(IXAudio2EngineCallback *watcher, HRESULT error) {
    (void)error;
    tw_xaudio *speaker = CONTAINING_RECORD(watcher, tw_xaudio, watcher);
    InterlockedExchange(&speaker->lost, 1);
    tw_semaphore_post(speaker->wake);
}

/* XAudio2 calls every entry of the tables. */
static void STDMETHODCALLTYPE ignore_engine(IXAudio2EngineCallback *watcher) {
    (void)watcher;
}

static void STDMETHODCALLTYPE ignore(IXAudio2VoiceCallback *listener) {
    (void)listener;
}

static void STDMETHODCALLTYPE ignore_pass(IXAudio2VoiceCallback *listener, UINT32 bytes) {
    (void)listener, (void)bytes;
}

static void STDMETHODCALLTYPE ignore_block(IXAudio2VoiceCallback *listener, void *block) {
    (void)listener, (void)block;
}

static void STDMETHODCALLTYPE ignore_error(IXAudio2VoiceCallback *listener, void *block, HRESULT error) {
    (void)listener, (void)block, (void)error;
}

static HRESULT create_engine(tw_xaudio *speaker) {
    typedef HRESULT(WINAPI * create_function)(IXAudio2 **, UINT32 flags, UINT32 processor);
    HMODULE library = tw_win32_load(L"xaudio2_9.dll");
    if (library == NULL) {
        library = tw_win32_load(L"xaudio2_8.dll");
    }
    create_function create = (create_function)tw_win32_find(library, "XAudio2Create");
    return create != NULL ? create(&speaker->engine, 0, XAUDIO2_DEFAULT_PROCESSOR)
                          : HRESULT_FROM_WIN32(ERROR_MOD_NOT_FOUND);
}

static HRESULT start_voice(tw_xaudio *speaker) {
    const WAVEFORMATEX format = {.wFormatTag = FLOAT_SAMPLES,
                                 .nChannels = 2,
                                 .nSamplesPerSec = TW_AUDIO_RATE,
                                 .nAvgBytesPerSec = TW_AUDIO_RATE * sizeof(float[2]),
                                 .nBlockAlign = sizeof(float[2]),
                                 .wBitsPerSample = 32};
    HRESULT result = create_engine(speaker);
    if (SUCCEEDED(result)) {
        result = IXAudio2_RegisterForCallbacks(speaker->engine, &speaker->watcher);
    }
    if (SUCCEEDED(result)) {
        /* With no device named, XAudio2 2.9 follows the default one as headphones come and go. */
        result = IXAudio2_CreateMasteringVoice(speaker->engine, &speaker->master, 2, TW_AUDIO_RATE, 0, NULL,
                                               NULL, AudioCategory_GameEffects);
    }
    if (SUCCEEDED(result)) {
        result = IXAudio2_CreateSourceVoice(speaker->engine, &speaker->voice, &format, XAUDIO2_VOICE_NOPITCH,
                                            1, &speaker->listener, NULL, NULL);
    }
    return SUCCEEDED(result) ? IXAudio2SourceVoice_Start(speaker->voice, 0, XAUDIO2_COMMIT_NOW) : result;
}

static void stop_voice(tw_xaudio *speaker) {
    if (speaker->voice != NULL) {
        IXAudio2SourceVoice_DestroyVoice(speaker->voice);
    }
    if (speaker->master != NULL) {
        IXAudio2MasteringVoice_DestroyVoice(speaker->master);
    }
    if (speaker->engine != NULL) {
        IXAudio2_Release(speaker->engine);
    }
    speaker->voice = NULL;
    speaker->master = NULL;
    speaker->engine = NULL;
    speaker->lost = speaker->queued = 0;
}

static LONG peek(LONG *shared) {
    return InterlockedOr(shared, 0);
}

/* Until the device is lost or the speaker closes. */
static void feed_voice(tw_xaudio *speaker) {
    for (int block = 0; !peek(&speaker->closing) && !peek(&speaker->lost);) {
        if (peek(&speaker->queued) == BLOCK_COUNT) {
            tw_semaphore_wait(speaker->wake);
            continue;
        }
        speaker->callback(speaker->user, speaker->blocks[block], BLOCK_FRAMES);
        XAUDIO2_BUFFER buffer = {.AudioBytes = sizeof speaker->blocks[block],
                                 .pAudioData = (const BYTE *)speaker->blocks[block]};
        InterlockedIncrement(&speaker->queued);
        if (FAILED(IXAudio2SourceVoice_SubmitSourceBuffer(speaker->voice, &buffer, NULL))) {
            return;
        }
        block = (block + 1) % BLOCK_COUNT;
    }
}

/* In real time, so that sound is at the right place when it comes back. */
static void mix_unheard(tw_xaudio *speaker) {
    uint64_t start = tw_os_now();
    for (uint64_t block = 1; block <= BLOCKS_BETWEEN_TRIES && !peek(&speaker->closing); block++) {
        speaker->callback(speaker->user, speaker->blocks[0], BLOCK_FRAMES);
        tw_os_sleep_until(start + block * BLOCK_TIME);
    }
}

/* Wine crashes in CreateMasteringVoice when there is no device, so ask first. */
static HRESULT start_if_present(tw_xaudio *speaker) {
    return waveOutGetNumDevs() > 0 ? start_voice(speaker) : NO_DEVICE;
}

static void play_until_closed(tw_xaudio *speaker, HRESULT started) {
    while (!peek(&speaker->closing)) {
        if (SUCCEEDED(started)) {
            feed_voice(speaker);
        }
        stop_voice(speaker);
        mix_unheard(speaker);
        started = peek(&speaker->closing) ? NO_DEVICE : start_if_present(speaker);
    }
}

/* All of COM stays on this thread, so the program may use it as it likes on its own. */
static void run_speaker(void *user) {
    tw_xaudio *speaker = user;
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_HIGHEST);
    HRESULT com = CoInitializeEx(NULL, COINIT_MULTITHREADED);
    speaker->result = SUCCEEDED(com) ? start_if_present(speaker) : com;
    tw_semaphore_post(speaker->started);
    if (SUCCEEDED(speaker->result) || speaker->result == NO_DEVICE) {
        play_until_closed(speaker, speaker->result);
    }
    stop_voice(speaker);
    if (SUCCEEDED(com)) {
        CoUninitialize();
    }
}

static HRESULT start_thread(tw_xaudio *speaker) {
    speaker->listener.lpVtbl = &speaker->listener_functions;
    speaker->listener_functions = (IXAudio2VoiceCallbackVtbl){.OnVoiceProcessingPassStart = ignore_pass,
                                                              .OnVoiceProcessingPassEnd = ignore,
                                                              .OnStreamEnd = ignore,
                                                              .OnBufferStart = ignore_block,
                                                              .OnBufferEnd = on_block_played,
                                                              .OnLoopEnd = ignore_block,
                                                              .OnVoiceError = ignore_error};
    speaker->watcher.lpVtbl = &speaker->watcher_functions;
    speaker->watcher_functions = (IXAudio2EngineCallbackVtbl){.OnProcessingPassStart = ignore_engine,
                                                              .OnProcessingPassEnd = ignore_engine,
                                                              .OnCriticalError = on_critical_error};
    speaker->started = tw_semaphore_create();
    speaker->wake = tw_semaphore_create();
    if (speaker->started != NULL && speaker->wake != NULL) {
        speaker->thread = tw_thread_start(run_speaker, speaker);
    }
    if (speaker->thread == NULL) {
        return E_OUTOFMEMORY;
    }
    tw_semaphore_wait(speaker->started);
    return speaker->result;
}

tw_xaudio *tw_xaudio_open(tw_audio_callback *callback, void *user, tw_error *error) {
    tw_xaudio *speaker = tw_alloc(sizeof *speaker);
    HRESULT result = E_OUTOFMEMORY;
    if (speaker != NULL) {
        speaker->callback = callback;
        speaker->user = user;
        result = start_thread(speaker);
    }
    if (result == NO_DEVICE) {
        tw_warn("running silent: there is no sound device; sound starts when there is one");
    } else if (FAILED(result)) {
        tw_win32_reason reason = tw_win32_explain((DWORD)result);
        tw_fail(error, "XAudio2 can't open the sound device: %s", reason.text);
        tw_xaudio_close(speaker);
        return NULL;
    }
    return speaker;
}

void tw_xaudio_close(tw_xaudio *speaker) {
    if (speaker == NULL) {
        return;
    }
    if (speaker->thread != NULL) {
        InterlockedExchange(&speaker->closing, 1);
        tw_semaphore_post(speaker->wake);
        tw_thread_join(speaker->thread);
    }
    tw_semaphore_destroy(speaker->wake);
    tw_semaphore_destroy(speaker->started);
    tw_free(speaker, sizeof *speaker);
}
