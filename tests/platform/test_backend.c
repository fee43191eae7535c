/* What platform.h promises, on every back end: `test_backend [native] [gl] [sound] [fullscreen]`, where the
 * last three say what the machine can be expected to do.
 *
 * A browser does things only between frames, so each check is a step that is called once a frame until it
 * returns true, and cmocka reports on them at the end. Input from outside is tested through probe.c. */
#include "support/support.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "platform/os.h"
#include "platform/platform.h"
#include "small_gl.h"

#define MILLISECOND UINT64_C(1000000)
#define PATIENCE (60000 * MILLISECOND)
#define WIDTH 322
#define HEIGHT 201
#define MAX_STEPS 16

typedef struct outcome {
    bool skipped;
    tw_error failure;
} outcome;

/* Static, since on the web it must outlive main. */
static struct {
    bool native, gl, sound, fullscreen;
    tw_backend *backend;
    size_t bytes_before;
    int step, step_frames;
    uint64_t step_start;
    outcome outcomes[MAX_STEPS];
    tw_device_event resize;
    uint64_t allocations;
    atomic_int sound_frames;
    int sound_frames_at_close;
    int frames_after_end;
} suite;

/* Ends the step unless `holds`. */
#define REQUIRE(holds)                                                                           \
    do {                                                                                         \
        if (!(holds)) {                                                                          \
            return !tw_fail(failure(), "line %d: %s. %s", __LINE__, #holds, failure()->message); \
        }                                                                                        \
    } while (0)

#define ONLY_IF(possible)                              \
    do {                                               \
        if (!(possible)) {                             \
            suite.outcomes[suite.step].skipped = true; \
            return true;                               \
        }                                              \
    } while (0)

static tw_error *failure(void) {
    return &suite.outcomes[suite.step].failure;
}

static bool open_window(tw_backend *backend, bool gl, tw_error *error) {
    backend->close_window(backend);
    const tw_window_desc desc = {"Conformance", 100, 60, WIDTH, HEIGHT, .gl = gl, .vsync = true};
    return backend->open_window(backend, &desc, error);
}

/* Writes every pixel, so that a sanitizer sees a surface that is too small. */
static bool paint(tw_backend *backend) {
    tw_window_info info = backend->window_info(backend);
    tw_surface surface;
    if (!backend->lock_pixels(backend, &surface, failure())) {
        return false;
    }
    for (int y = 0; y < surface.height; y++) {
        memset(surface.pixels + (ptrdiff_t)y * surface.stride, y, (size_t)surface.width * 4);
    }
    backend->present_pixels(backend);
    return surface.width == info.width && surface.height == info.height && surface.stride >= surface.width;
}

static bool a_window_has_the_size_asked_for(tw_backend *backend) {
    REQUIRE(backend->name != NULL && backend->name[0] != '\0');
    REQUIRE(open_window(backend, false, failure()));
    tw_window_info info = backend->window_info(backend);
    REQUIRE(info.width == WIDTH && info.height == HEIGHT && !info.fullscreen);
    REQUIRE(info.refresh_rate == 0 || (info.refresh_rate > 20 && info.refresh_rate < 1000));
    REQUIRE(paint(backend));
    return true;
}

static bool presenting_pixels_allocates_nothing(tw_backend *backend) {
    REQUIRE(paint(backend));
    if (suite.step_frames == 10) {
        suite.allocations = tw_memory_used().allocations;
    }
    REQUIRE(suite.step_frames < 10 || tw_memory_used().allocations == suite.allocations);
    return suite.step_frames == 20;
}

static bool change_fullscreen(tw_backend *backend, bool fullscreen) {
    ONLY_IF(suite.fullscreen);
    if (suite.step_frames == 0) {
        backend->set_fullscreen(backend, fullscreen);
    }
    REQUIRE(paint(backend));
    tw_window_info info = backend->window_info(backend);
    bool sized = fullscreen ? info.width > WIDTH && info.height > HEIGHT
                            : info.width == WIDTH && info.height == HEIGHT;
    return info.fullscreen == fullscreen && sized && (int)suite.resize.x == info.width &&
           (int)suite.resize.y == info.height;
}

static bool fullscreen_grows_the_window_and_says_so(tw_backend *backend) {
    return change_fullscreen(backend, true);
}

static bool leaving_fullscreen_restores_the_size(tw_backend *backend) {
    return change_fullscreen(backend, false);
}

static bool gl_draws_to_the_whole_window(tw_backend *backend) {
    ONLY_IF(suite.gl);
    REQUIRE(open_window(backend, true, failure()));
    small_gl gl = small_gl_load(backend);
    REQUIRE(backend->gl_function(backend, "glDrawArraysInstanced") != NULL);
    tw_window_info info = backend->window_info(backend);
    REQUIRE(info.width == WIDTH && info.height == HEIGHT);
    small_gl_fill(&gl, 0, 0, WIDTH, HEIGHT, 0x3366CC);
    uint8_t corner[4] = {0};
    gl.read_pixels(WIDTH - 1, HEIGHT - 1, 1, 1, SMALL_GL_RGBA, SMALL_GL_UNSIGNED_BYTE, corner);
    REQUIRE(corner[0] == 0x33 && corner[1] == 0x66 && corner[2] == 0xCC);
    backend->present_gl(backend);
    return true;
}

/* This is how the software renderer takes over, whether or not there was GL. */
static bool pixels_work_after_a_try_at_gl(tw_backend *backend) {
    tw_error refusal = {0};
    REQUIRE(suite.gl || suite.native || open_window(backend, true, &refusal) || refusal.message[0] != '\0');
    REQUIRE(open_window(backend, false, failure()));
    REQUIRE(paint(backend));
    return true;
}

static void count_frames(void *user, float *samples, int frames) {
    memset(samples, 0, (size_t)frames * 2 * sizeof *samples);
    atomic_fetch_add((atomic_int *)user, frames);
}

static bool sound_is_taken_no_faster_than_it_plays(tw_backend *backend) {
    ONLY_IF(suite.sound);
    REQUIRE(suite.step_frames > 0 ||
            backend->open_audio(backend, count_frames, &suite.sound_frames, failure()));
    if (atomic_load(&suite.sound_frames) < TW_AUDIO_RATE) {
        return false;
    }
    REQUIRE(tw_os_now() - suite.step_start > 600 * MILLISECOND);
    return true;
}

static bool no_sound_is_asked_for_after_closing(tw_backend *backend) {
    ONLY_IF(suite.sound);
    if (suite.step_frames == 0) {
        backend->close_audio(backend);
        suite.sound_frames_at_close = atomic_load(&suite.sound_frames);
    }
    REQUIRE(atomic_load(&suite.sound_frames) == suite.sound_frames_at_close);
    return tw_os_now() - suite.step_start > 200 * MILLISECOND;
}

/* It is left open, for destroy to close. */
static bool sound_can_be_opened_again(tw_backend *backend) {
    ONLY_IF(suite.sound);
    REQUIRE(suite.step_frames > 0 ||
            backend->open_audio(backend, count_frames, &suite.sound_frames, failure()));
    return atomic_load(&suite.sound_frames) > suite.sound_frames_at_close;
}

static bool rumble_for_a_missing_pad_is_ignored(tw_backend *backend) {
    backend->rumble(backend, TW_MAX_PADS - 1, 1, 1, 1);
    REQUIRE(paint(backend));
    return true;
}

/* The entry is left open, for destroy to close. */
static bool an_open_entry_allocates_nothing_as_its_caret_moves(tw_backend *backend) {
    ONLY_IF(suite.native);
    const tw_window_entry entry = {{10, 10, 100, 20}, {10 + suite.step_frames, 10, 1, 20}, "selected"};
    backend->set_text_entry(backend, &entry);
    if (suite.step_frames == 1) {
        suite.allocations = tw_memory_used().allocations;
    }
    REQUIRE(suite.step_frames < 1 || tw_memory_used().allocations == suite.allocations);
    return suite.step_frames == 5;
}

static bool the_safe_area_and_the_density_make_sense(tw_backend *backend) {
    const tw_window_info info = backend->window_info(backend);
    REQUIRE(info.unsafe.left >= 0 && info.unsafe.right >= 0 && info.unsafe.top >= 0 &&
            info.unsafe.bottom >= 0);
    REQUIRE(info.unsafe.left + info.unsafe.right < info.width / 2);
    REQUIRE(info.unsafe.top + info.unsafe.bottom < info.height / 2);
    REQUIRE(info.density == 0 || (info.density >= 0.5F && info.density <= 8));
    return true;
}

static bool languages_are_tags_and_need_no_window(tw_backend *backend) {
    ONLY_IF(suite.native);
    backend->close_window(backend);
    const char *tags = backend->languages(backend);
    REQUIRE(strspn(tags, "abcdefghijklmnopqrstuvwxyz") >= 2 && strpbrk(tags, "_.@: ") == NULL);
    REQUIRE(open_window(backend, false, failure()));
    return true;
}

#define STEP(function) \
    { #function, function }

static const struct {
    const char *name;
    bool (*run)(tw_backend *backend);
} steps[] = {
    STEP(a_window_has_the_size_asked_for),
    STEP(presenting_pixels_allocates_nothing),
    STEP(fullscreen_grows_the_window_and_says_so),
    STEP(leaving_fullscreen_restores_the_size),
    STEP(gl_draws_to_the_whole_window),
    STEP(pixels_work_after_a_try_at_gl),
    STEP(sound_is_taken_no_faster_than_it_plays),
    STEP(no_sound_is_asked_for_after_closing),
    STEP(sound_can_be_opened_again),
    STEP(rumble_for_a_missing_pad_is_ignored),
    STEP(the_safe_area_and_the_density_make_sense),
    STEP(languages_are_tags_and_need_no_window),
    STEP(an_open_entry_allocates_nothing_as_its_caret_moves),
};

static bool frame(void *user) {
    tw_backend *backend = user;
    if (suite.step == TW_COUNT(steps)) {
        suite.frames_after_end++;
        return false;
    }
    tw_device_event event;
    while (backend->poll(backend, &event)) {
        suite.resize = event.kind == TW_DEVICE_RESIZE ? event : suite.resize;
    }
    if (suite.step_frames == 0) {
        suite.step_start = tw_os_now();
    }
    bool done = steps[suite.step].run(backend);
    if (!done && tw_os_now() - suite.step_start > PATIENCE) {
        done = !tw_fail(failure(), "it never happened");
    }
    suite.step_frames = done ? 0 : suite.step_frames + 1;
    suite.step += done;
    if (!backend->window_info(backend).paced) {
        tw_os_sleep_until(tw_os_now() + 5 * MILLISECOND);
    }
    return suite.step < TW_COUNT(steps);
}

static void report_step(void **state) {
    const outcome *result = *state;
    if (result->skipped) {
        does_not_apply("the arguments did not ask for it");
    }
    assert_string_equal(result->failure.message, "");
}

TEST(the_loop_runs_until_a_frame_ends_it) {
    assert_int_equal(suite.step, TW_COUNT(steps));
    assert_int_equal(suite.frames_after_end, 0);
}

TEST(destroying_releases_what_was_still_open) {
    suite.backend->destroy(suite.backend);
    assert_int_equal(tw_memory_used().bytes, suite.bytes_before);
}

static int finish(void *user) {
    (void)user;
    struct CMUnitTest tests[TW_COUNT(steps) + 2] = {
        [TW_COUNT(steps)] = cmocka_unit_test(the_loop_runs_until_a_frame_ends_it),
        cmocka_unit_test(destroying_releases_what_was_still_open),
    };
    for (int step = 0; step < TW_COUNT(steps); step++) {
        tests[step] =
            (struct CMUnitTest){steps[step].name, report_step, .initial_state = &suite.outcomes[step]};
    }
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    printf("conformance: %d failed\n", failures);
    return failures != 0;
}

int main(int argc, char **argv) {
    tw_os_start(argc, &argv);
    for (int index = 1; index < argc; index++) {
        suite.native |= strcmp(argv[index], "native") == 0;
        suite.gl |= strcmp(argv[index], "gl") == 0;
        suite.sound |= strcmp(argv[index], "sound") == 0;
        suite.fullscreen |= strcmp(argv[index], "fullscreen") == 0;
    }
    tw_error error;
    suite.bytes_before = tw_memory_used().bytes;
    suite.backend = suite.native ? tw_backend_create_native(&error) : tw_backend_create_headless(&error);
    if (suite.backend == NULL) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    return suite.backend->run(suite.backend, (tw_loop_callbacks){frame, finish, suite.backend});
}
