/* libFuzzer's entry for every parser. TICKWELL_FUZZ names the one to run; see scripts/fuzz. */
#include <stdlib.h>
#include <string.h>

#include <tickwell/tickwell.h>

#include "assets/options_file.h"
#include "formats/aseprite.h"
#include "formats/picture.h"
#include "formats/sound.h"
#include "host/mapper.h"
#include "host/playback.h"
#include "host/script.h"
#include "platform/pad_mapping.h"

enum { MAX_TICKS = 200 };

static const tw_option options[] = {{"name"}, {"lives", TW_OPTION_INT}, {"mode", .choices = "easy|hard"}};
static const tw_game game = {.options = TW_TABLE(options), .scratch_size = 1024, .save_size = 1024};

static void picture(const uint8_t *bytes, size_t size) {
    tw_bitmap bitmap = {0};
    tw_picture_decode("fuzz", bytes, size, &bitmap, NULL);
    tw_bitmap_destroy(&bitmap);
}

static void aseprite(const uint8_t *bytes, size_t size) {
    tw_aseprite sprite;
    if (tw_aseprite_decode("fuzz", bytes, size, TW_ALL_FRAMES, &sprite, NULL)) {
        tw_aseprite_free(&sprite);
    }
}

static void sound(const uint8_t *bytes, size_t size) {
    tw_pcm pcm = {0};
    tw_sound_decode("fuzz", bytes, size, &pcm, NULL);
    tw_pcm_free(&pcm);
}

/* Any file that reads must also take a rewrite. */
static void options_file(const uint8_t *bytes, size_t size) {
    tw_xml file;
    if (!tw_options_parse(&file, "fuzz", bytes, size, NULL)) {
        return;
    }
    tw_sim *sim = tw_sim_create(&game, 0, NULL);
    for (tw_option_entry entry = {0}; tw_options_next(&file, &entry);) {
        tw_options_receive(sim, entry.binding ? TW_BINDING_PREFIX "a" : entry.name, entry.text);
    }
    if (!tw_options_put(&file, "volume", "0.5", NULL) || !tw_options_put(&file, "bind a", "<&>", NULL)) {
        abort();
    }
    tw_sim_destroy(sim);
    tw_xml_free(&file);
}

/* What lies behind the file's checksum. */
static void save(const uint8_t *bytes, size_t size) {
    tw_sim *sim = tw_sim_create(&game, 0, NULL);
    tw_sim_send_message(sim, TW_SAVE_MESSAGE, bytes, (uint32_t)size);
    tw_sim_step(sim);
    tw_save_float(sim, "a", tw_saved_float(sim, "b", (float)tw_saved_int(sim, "a", 0)));
    tw_save_text(sim, "b", tw_saved_text(sim, "c", ""));
    tw_sim_destroy(sim);
}

static void recording(const uint8_t *bytes, size_t size) {
    tw_buffer file = {0};
    tw_playback playback;
    if (!tw_buffer_append(&file, bytes, size) || !tw_playback_open(&playback, "fuzz", file, NULL)) {
        return;
    }
    tw_sim *sim = tw_sim_create(&game, 0, NULL);
    tw_playback_bind(&playback, sim);
    playback.compares = false;
    for (uint32_t tick = 0; tick <= playback.length && tick < MAX_TICKS; tick++) {
        tw_playback_advance(&playback, sim, NULL);
        tw_sim_step(sim);
    }
    tw_sim_destroy(sim);
    tw_playback_close(&playback);
}

static void script(const uint8_t *bytes, size_t size) {
    tw_script parsed = {0};
    if (!tw_script_parse(&parsed, "fuzz", bytes, size, NULL)) {
        return;
    }
    static tw_mapper mapper;
    tw_sim *sim = tw_sim_create(&game, 0, NULL);
    tw_mapper_init(&mapper, sim);
    for (const tw_device_event *event; (event = tw_script_next(&parsed, UINT32_MAX)) != NULL;) {
        tw_mapper_feed(&mapper, event);
    }
    tw_mapper_flush(&mapper);
    tw_sim_step(sim);
    tw_sim_destroy(sim);
    tw_script_free(&parsed);
}

static void pad_mapping(const uint8_t *bytes, size_t size) {
    tw_buffer text = {0};
    tw_pad_mapping mapping = {0};
    tw_error error;
    if (tw_buffer_append(&text, bytes, size) &&
        tw_pad_mapping_find((const char *)text.bytes, "fuzz", "Linux",
                            &(tw_pad_identity){3, 0x79, 0x11, 0x110}, &mapping, &error) != TW_PAD_NO_MATCH) {
        tw_pad_mapping_apply(&mapping, &(tw_raw_pad){0});
    }
    tw_buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const struct {
        const char *name;
        void (*parse)(const uint8_t *bytes, size_t size);
    } parsers[] = {{"picture", picture},      {"aseprite", aseprite}, {"sound", sound},
                   {"options", options_file}, {"save", save},         {"recording", recording},
                   {"script", script},        {"pads", pad_mapping}};
    const char *chosen = getenv("TICKWELL_FUZZ");
    for (int i = 0; chosen != NULL && i < TW_COUNT(parsers); i++) {
        if (strcmp(chosen, parsers[i].name) == 0) {
            parsers[i].parse(bytes, size);
            return 0;
        }
    }
    abort();
}
