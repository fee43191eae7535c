#include "parsers.h"

#include <stdlib.h>
#include <string.h>

#include <tickwell/tickwell.h>

#include "checksums.h"
#include "draw/gfx.h"
#include "draw/map.h"
#include "formats/aseprite.h"
#include "formats/format.h"
#include "formats/picture.h"
#include "formats/sound.h"
#include "formats/tmx.h"
#include "local/mapper.h"
#include "local/options_file.h"
#include "local/script.h"
#include "platform/pad_mapping.h"
#include "platform/uri_list.h"
#include "run/playback.h"
#include "sim/messages.h"

enum { MAX_TICKS = 200 };

static const tw_option options[] = {{"name"}, {"lives", TW_OPTION_INT}, {"mode", .choices = "easy|hard"}};
static const tw_game game = {
    .width = 64, .height = 64, .options = TW_TABLE(options), .scratch_size = 1024, .save_size = 1024};

/* So that the time given to one format is not spent on another. */
static bool is_in(const char *format, const uint8_t *bytes, size_t size, tw_error *error) {
    const char *found = tw_file_identify(bytes, size).format;
    return found == NULL || strcmp(found, format) == 0 || tw_fail(error, PARSED_FILE ": another format");
}

static bool picture(const char *format, const uint8_t *bytes, size_t size, tw_error *error) {
    tw_bitmap bitmap = {0};
    bool read =
        is_in(format, bytes, size, error) && tw_picture_decode(PARSED_FILE, bytes, size, &bitmap, error);
    tw_bitmap_destroy(&bitmap);
    return read;
}

static bool sound(const char *format, const uint8_t *bytes, size_t size, tw_error *error) {
    tw_pcm pcm = {0};
    bool read = is_in(format, bytes, size, error) && tw_sound_decode(PARSED_FILE, bytes, size, &pcm, error);
    tw_pcm_free(&pcm);
    return read;
}

#define FORMAT_PARSER(name, kind)                                          \
    static bool name(const uint8_t *bytes, size_t size, tw_error *error) { \
        return kind(#name, bytes, size, error);                            \
    }

#define SUMMED_FORMAT_PARSER(name, kind)                                   \
    static bool name(const uint8_t *bytes, size_t size, tw_error *error) { \
        tw_buffer file = {0};                                              \
        tw_buffer_append(&file, bytes, size);                              \
        mend_##name##_checksums(&file);                                    \
        const bool read = kind(#name, file.bytes, file.size, error);       \
        tw_buffer_free(&file);                                             \
        return read;                                                       \
    }

FORMAT_PARSER(bmp, picture)
FORMAT_PARSER(tga, picture)
FORMAT_PARSER(jpeg, picture)
FORMAT_PARSER(wav, sound)
SUMMED_FORMAT_PARSER(png, picture)
SUMMED_FORMAT_PARSER(ogg, sound)

static bool aseprite(const uint8_t *bytes, size_t size, tw_error *error) {
    tw_aseprite sprite;
    bool read = tw_aseprite_decode(PARSED_FILE, bytes, size, TW_ALL_FRAMES, &sprite, error);
    if (read) {
        tw_aseprite_free(&sprite);
    }
    return read;
}

/* The bytes up to the next form feed, which XML does not allow. */
static tw_bytes take_part(tw_bytes *rest) {
    const uint8_t *end = rest->size > 0 ? memchr(rest->bytes, '\f', rest->size) : NULL;
    tw_bytes part = {rest->bytes, end != NULL ? (size_t)(end - rest->bytes) : rest->size};
    size_t taken = part.size + (end != NULL);
    *rest = (tw_bytes){rest->bytes + taken, rest->size - taken};
    return part;
}

static bool read_part(void *user, const char *path, tw_buffer *contents, tw_error *error) {
    const tw_bytes *part = (const tw_bytes *)user + (strstr(path, ".tsx") != NULL ? 1 : 2);
    return tw_buffer_append(contents, part->bytes, part->size) ||
           tw_fail(error, "%s: not enough memory", path);
}

static const tw_sheet_data *get_sheet(void *user, uint32_t index) {
    (void)index;
    return user;
}

/* Few enough cells for the changes to need no simulation. */
static void paint_terrains(tw_map map) {
    tw_tile_changes changes = {0};
    map.changes = &changes;
    for (int i = 0; i < map.data->tileset_count; i++) {
        const tw_wang_set *set = map.data->tilesets[i]->wang_sets;
        for (int color = 1; set != NULL && color <= tw_min_int(set->color_count, 4); color++) {
            const tw_terrain terrain = {set->colors[color].name, set->name};
            if (tw_wang_meet(set, (unsigned)color, (unsigned)color)) {
                tw_paint_terrain(&map, 0, (tw_area){color % 3, 0, 2, 2}, &terrain);
                tw_erase_terrain(&map, 0, (tw_area){1, 1, 1, 1}, &terrain);
            }
        }
    }
}

static void use_map(tw_map_data *data) {
    const tw_area frame = {0, 0, 9, 9};
    tw_sheet_data sheet = {.frames = &frame, .frame_count = 1, .revision = 1};
    tw_gfx *gfx = tw_gfx_create(&game, (tw_sheet_source){&sheet, .get = get_sheet}, NULL);
    for (tw_map_picture *each = data->pictures; each != NULL; each = each->next) {
        each->sheet = TW_FIRST_ASSET_SHEET;
    }
    const tw_map *map = &data->map;
    tw_draw_still_map(gfx, map, 1234);
    tw_gfx_destroy(gfx);
    tw_cell cell = tw_cell_at(map, tw_v2(20, 10));
    tw_cell_bounds(map, cell.x, cell.y);
    if (map->orientation == TW_MAP_ORTHOGONAL) {
        tw_map_overlaps(map, (tw_rect){0, 0, 30, 20});
        tw_map_raycast(map, tw_v2(-5, -5), tw_v2(60, 40), NULL);
    }
    if (map->orientation <= TW_MAP_ISOMETRIC) {
        paint_terrains(*map);
    }
}

/* A map, then any tileset that it names, then any template. */
static bool map(const uint8_t *bytes, size_t size, tw_error *error) {
    tw_bytes rest = {bytes, size};
    tw_bytes parts[3];
    for (int i = 0; i < TW_COUNT(parts); i++) {
        parts[i] = take_part(&rest);
    }
    const tw_map_format *format = tw_format_require("tmx", "", NULL);
    format->destroy(format->decode_tileset(PARSED_FILE, parts[1], (tw_map_files){parts, read_part}, NULL));
    tw_map_data *data = format->decode(PARSED_FILE, parts[0], (tw_map_files){parts, read_part}, error);
    if (data == NULL) {
        /* The fault may be in one of the others. */
        return strstr(error->message, PARSED_FILE) != error->message && strchr(error->message, ':') != NULL &&
               tw_fail_in(PARSED_FILE, error);
    }
    use_map(data);
    format->destroy(data);
    return true;
}

/* Any file that reads must also take a rewrite. */
static bool options_file(const uint8_t *bytes, size_t size, tw_error *error) {
    tw_xml file;
    if (!tw_options_parse(&file, PARSED_FILE, bytes, size, error)) {
        return false;
    }
    tw_sim *sim = tw_sim_create(&game, 0, NULL);
    for (tw_option_entry entry = {0}; tw_options_next(&file, &entry);) {
        tw_send_option(tw_sim_inbox(sim), TW_ANY_PLAYER, entry.binding ? "bind a" : entry.name, entry.text);
    }
    tw_sim_step(sim);
    if (!tw_options_put(&file, "volume", "0.5", NULL) || !tw_options_put(&file, "bind#1 a", "<&>", NULL)) {
        abort();
    }
    tw_sim_destroy(sim);
    tw_xml_free(&file);
    return true;
}

/* What lies behind the file's checksum: the game's version, then the values. */
static bool save(const uint8_t *bytes, size_t size, tw_error *error) {
    tw_sim *sim = tw_sim_create(&game, 0, NULL);
    tw_sim_send_message(sim, TW_SAVE_MESSAGE, bytes, (uint32_t)size);
    tw_sim_step(sim);
    tw_save_float(sim, "a", tw_saved_float(sim, "b", (float)tw_saved_int(sim, "a", 0)));
    tw_save_text(sim, "b", tw_saved_text(sim, "c", ""));
    tw_sim_destroy(sim);
    return (size >= 4 && tw_values_valid(bytes + 4, size - 4)) || tw_fail(error, PARSED_FILE ": no values");
}

/* Bytes that start with no header get a good one, since changed bytes never get past its checksum. */
static bool recording(const uint8_t *bytes, size_t size, tw_error *error) {
    tw_sim *sim = tw_sim_create(&game, 0, NULL);
    tw_buffer file = {0};
    if (size < 2 || bytes[1] != 'T') {
        tw_journal_header header = tw_journal_header_of(sim, 0);
        tw_journal_write_header(&(tw_journal_context){0}, &file, &header);
    }
    tw_buffer_append(&file, bytes, size);
    tw_playback playback;
    bool read = tw_playback_open(&playback, PARSED_FILE, file, error);
    if (read) {
        tw_playback_bind(&playback, sim);
        playback.compares = false;
        for (uint32_t tick = 0; tick <= playback.length && tick < MAX_TICKS; tick++) {
            tw_playback_read(&playback, tw_sim_inbox(sim), sim, NULL);
            tw_sim_step(sim);
        }
        tw_playback_close(&playback);
    }
    tw_sim_destroy(sim);
    return read;
}

static bool script(const uint8_t *bytes, size_t size, tw_error *error) {
    tw_script parsed = {0};
    if (!tw_script_parse(&parsed, PARSED_FILE, bytes, size, error)) {
        return false;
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
    return true;
}

static bool pads(const uint8_t *bytes, size_t size, tw_error *error) {
    tw_buffer text = {0};
    tw_pad_mapping mapping = {0};
    tw_fail(error, PARSED_FILE ": no line for this pad");
    bool found =
        tw_buffer_append(&text, bytes, size) &&
        tw_pad_mapping_find((const char *)text.bytes, PARSED_FILE, "Linux",
                            &(tw_pad_identity){3, 0x79, 0x11, 0x110}, &mapping, error) != TW_PAD_NO_MATCH;
    if (found) {
        tw_pad_mapping_apply(&mapping, &(tw_raw_pad){0});
    }
    tw_buffer_free(&text);
    return found;
}

static bool uri_list(const uint8_t *bytes, size_t size, tw_error *error) {
    tw_buffer text = {0};
    bool all = true;
    char path[TW_MAX_PATH];
    tw_buffer_append(&text, bytes, size);
    for (const char *list = tw_buffer_text(&text); tw_uri_list_has_more(&list);) {
        all &= tw_uri_list_take(&list, "here", path, error) && path[0] == '/';
    }
    tw_buffer_free(&text);
    return all || tw_fail(error, PARSED_FILE ": an address in it is no file");
}

const parser parsers[] = {{"bmp", bmp},
                          {"tga", tga},
                          {"png", png},
                          {"jpeg", jpeg},
                          {"aseprite", aseprite},
                          {"wav", wav},
                          {"ogg", ogg},
                          {"map", map},
                          {"options", options_file},
                          {"save", save},
                          {"recording", recording},
                          {"script", script},
                          {"pads", pads},
                          {"uri_list", uri_list},
                          {"from_player", parse_from_player},
                          {"from_relay", parse_from_relay},
                          {"sealed", parse_sealed},
                          {"stun", parse_stun},
                          {"client_hello", parse_client_hello},
                          {"scrape", parse_scrape_request},
                          {"md3", parse_md3},
                          {"bsp", parse_bsp},
                          {"font", parse_font},
                          {"bmfont", parse_bmfont},
                          {"text", parse_text},
                          {"shader", parse_shader},
                          {"zip", parse_zip},
                          {"slot", parse_slot},
                          {"csv", parse_csv},
                          {"po", parse_po},
                          {0}};
