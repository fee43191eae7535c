#include "support/support.h"

#include <string.h>

#include "app/app.h"
#include "local/profile.h"
#include "platform/file.h"
#include "sim/snapshot.h"

static const tw_option options[] = {{"title"}, {"lives", TW_OPTION_INT, "3", .low = 1, .high = 5000}};
static const tw_game game = {.options = TW_TABLE(options), .name = "options-test"};

static tw_sim *sim;
static tw_profile profile;
static char text[8192];

static void start_with_bytes(const void *bytes, size_t size) {
    assert_true(bytes == NULL || tw_file_write("options.xml", bytes, size, NULL));
    sim = tw_sim_prepare(&game, 0, NULL);
    assert_true(tw_profile_load(&profile, sim, TW_DRIVER_SCRIPT, "options.xml", NULL));
    assert_true(tw_profile_send(&profile, sim, false, tw_sim_inbox(sim)));
    tw_sim_start(sim, tw_sim_inbox(sim));
}

static void start_with(const char *xml) {
    start_with_bytes(xml, strlen(xml));
}

static const char *contents_of(const char *path) {
    tw_buffer file = {0};
    assert_true(tw_file_read(path, sizeof text - 1, &file, NULL));
    memcpy(text, file.bytes, file.size + 1);
    tw_buffer_free(&file);
    return text;
}

static const char *stop(void) {
    tw_effect effect;
    for (size_t at = 0; tw_effects_next(tw_sim_effects(sim), &at, &effect);) {
        tw_profile_set_option(&profile, tw_option_slot_named(tw_sim_option_slots(sim), effect.name),
                              (const char *)effect.data.bytes);
    }
    tw_profile_close(&profile, sim);
    tw_sim_destroy(sim);
    return contents_of("options.xml");
}

TEST(values_read_as_people_write_them) {
    start_with(
        "\xEF\xBB\xBF\r\n<?xml version='1.0'?>\r\n<Options>\r\n<FullScreen> YES </FullScreen><vsync>0</vsync>"
        "<Music-Volume>\r\n0,25\xC2\xA0</Music-Volume><volume>80 %</volume><RENDERER>Soft</RENDERER>"
        "<lives value='7.0'/><Bind Action='Left Shoulder'>Left Shift; PAD_A ,</Bind></Options>");
    assert_true(tw_option_bool(sim, "fullscreen") && !tw_option_bool(sim, "vsync"));
    assert_true(tw_option_float(sim, "music_volume") == 0.25f && tw_option_float(sim, "volume") == 0.8f);
    assert_string_equal(tw_option_text(sim, "renderer"), "soft");
    assert_int_equal(tw_option_int(sim, "lives"), 7);
    tw_bindings bindings = tw_action_bindings(sim, 0, "left_shoulder");
    assert_memory_equal(&bindings, (&(tw_bindings){{TW_KEY_LEFT_SHIFT, TW_PAD_A}}), sizeof bindings);
    stop();
}

TEST(utf16_keeps_its_accents_and_is_rewritten_as_utf8) {
    static const char latin1[] =
        "<?xml version=\"1.0\" encoding=\"UTF-16\"?><options><title>Caf\xE9</title></options>";
    uint8_t utf16[2 * sizeof latin1] = {0xFF, 0xFE};
    for (size_t i = 0; latin1[i] != '\0'; i++) {
        utf16[2 + 2 * i] = (uint8_t)latin1[i];
    }
    start_with_bytes(utf16, sizeof utf16);
    assert_string_equal(tw_option_text(sim, "title"), "Caf\xC3\xA9");
    tw_set_option_int(sim, "lives", 4);
    assert_contains(stop(),
                    "encoding=\"UTF-8\"?><options><title>Caf\xC3\xA9</title>\n    <lives>4</lives>\n");
}

TEST(the_reported_file_with_a_byte_order_mark_keeps_its_values) {
    const char *xml = contents_of(corpus_path("reports/bom_options.xml"));
    start_with(xml);
    assert_true(tw_option_int(sim, "width") == 640 && tw_option_int(sim, "height") == 360);
    assert_string_equal(tw_option_text(sim, "title"), "Caf\xC3\xA9");
    stop();
}

TEST(a_bad_value_falls_back_alone_and_the_file_is_untouched) {
    static const char xml[] = "<options><volume>loud</volume><lives>1,000</lives><width>800</width>"
                              "<bind action='a'>spcae</bind></options>";
    start_with(xml);
    assert_true(tw_option_float(sim, "volume") == 1 && tw_option_int(sim, "lives") == 3);
    assert_true(tw_option_int(sim, "width") == 800 &&
                tw_action_bindings(sim, 0, "a").controls[0] == TW_KEY_SPACE);
    assert_string_equal(stop(), xml);
}

TEST(a_rewrite_keeps_comments_unknown_keys_and_edits_made_meanwhile) {
    start_with("<options/>");
    static const char edited[] = "<options mod=\"x\">\n  <!-- mine -->\n  <future a=\"1\"><b/></future>\n"
                                 "  <Volume>0.5</Volume>\n  <title/>\n  <lives>9</lives>\n</options>\n";
    assert_true(tw_file_write("options.xml", edited, strlen(edited), NULL));
    tw_set_option_float(sim, "volume", 0.75f);
    tw_set_option_text(sim, "title", "<A & B>");
    tw_set_action_bindings(sim, 0, "b", &(tw_bindings){{TW_KEY_K, TW_MOUSE_RIGHT}});
    assert_string_equal(stop(),
                        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                        "<options mod=\"x\">\n  <!-- mine -->\n  <future a=\"1\"><b/></future>\n"
                        "  <Volume>0.75</Volume>\n  <title>&lt;A &amp; B&gt;</title>\n  <lives>9</lives>\n"
                        "    <bind action=\"b\">k, mouse_right</bind>\n</options>\n");
    start_with_bytes(NULL, 0);
    assert_string_equal(tw_option_text(sim, "title"), "<A & B>");
    assert_int_equal(tw_action_bindings(sim, 0, "b").controls[1], TW_MOUSE_RIGHT);
    stop();
}

TEST(a_broken_file_is_kept_beside_and_a_newer_one_is_left_alone) {
    static const char broken[] = "<options><volume>0.5</volume><title>oops</options>";
    start_with(broken);
    tw_set_option_int(sim, "lives", 4);
    assert_contains(stop(), "<lives>4</lives>");
    assert_string_equal(contents_of("options.xml.broken"), broken);

    static const char newer[] = "<options version=\"2\"><volume>0.5</volume></options>";
    start_with(newer);
    tw_set_option_int(sim, "lives", 4);
    assert_string_equal(stop(), newer);
}

TEST(printed_options_read_back_the_same) {
    start_with("<options><volume>0,5</volume><title>a&amp;b</title></options>");
    uint64_t hash = tw_sim_hash_with_values(sim);
    stop();
    FILE *out = tw_os_open("printed.xml", "wb", NULL);
    assert_true(tw_profile_print_options(&game, TW_DRIVER_SCRIPT, "options.xml", out, NULL));
    fclose(out);
    assert_contains(contents_of("printed.xml"), "    <bind action=\"back\">escape, pad_back</bind>\n");
    start_with(text);
    assert_int_equal(tw_sim_hash_with_values(sim), hash);
    stop();
}

static void count_lives(tw_sim *own) {
    tw_set_option_int(own, "lives", 100 + (int32_t)tw_tick(own));
}

static bool hide_once(tw_backend *backend, tw_device_event *event) {
    (void)backend;
    static int polls;
    *event = (tw_device_event){TW_DEVICE_VISIBLE, .down = false};
    return polls++ == 0;
}

TEST(what_waits_to_be_written_is_written_when_the_game_is_hidden) {
    static tw_app app;
    tw_game counting = game;
    counting.update = count_lives;
    tw_flags two_ticks = {.headless = true, .options = "options.xml"};
    two_ticks.ticks = (tw_flag_number){true, 2};
    tw_backend *backend = tw_backend_create_headless(NULL);
    assert_true(tw_file_write("options.xml", "", 0, NULL) &&
                tw_app_open(&app, &counting, &two_ticks, backend));
    tw_app_frame(&app);
    backend->poll = hide_once;
    tw_app_frame(&app);
    assert_contains(contents_of("options.xml"), "<lives>101</lives>");
    assert_true(tw_app_close(&app));
    backend->destroy(backend);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_read_as_people_write_them),
        cmocka_unit_test(utf16_keeps_its_accents_and_is_rewritten_as_utf8),
        CORPUS_TEST(cmocka_unit_test(the_reported_file_with_a_byte_order_mark_keeps_its_values)),
        cmocka_unit_test(a_bad_value_falls_back_alone_and_the_file_is_untouched),
        cmocka_unit_test(a_rewrite_keeps_comments_unknown_keys_and_edits_made_meanwhile),
        cmocka_unit_test(a_broken_file_is_kept_beside_and_a_newer_one_is_left_alone),
        cmocka_unit_test(printed_options_read_back_the_same),
        cmocka_unit_test(what_waits_to_be_written_is_written_when_the_game_is_hidden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
