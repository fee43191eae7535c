/* The store's life, and the tables that hold assets in it. */
#include <stdio.h>
#include <string.h>

#include <tickwell/debug.h>
#include <tickwell/memory.h>

#include "assets/fonts.h"
#include "formats/format.h"

#define DEFAULT_BUDGET ((size_t)256 << 20)

static const tw_kind *kind_of_row(const tw_store *store, const tw_asset *row) {
    static const struct {
        const char *extension;
        const tw_kind *kind;
    } known[] = {{".png", &tw_picture_kind},      {".jpg", &tw_picture_kind}, {".jpeg", &tw_picture_kind},
                 {".tga", &tw_picture_kind},      {".bmp", &tw_picture_kind}, {".ase", &tw_picture_kind},
                 {".aseprite", &tw_picture_kind}, {".wav", &tw_sound_kind},   {".ogg", &tw_sound_kind},
                 {".oga", &tw_sound_kind},        {".ttf", &tw_font_kind},    {".otf", &tw_font_kind},
                 {".ttc", &tw_font_kind},         {".otc", &tw_font_kind},    {".tmx", &tw_map_kind},
                 {".tsx", &tw_map_kind},          {".fnt", &tw_font_kind}};
    if (row->made || row->frame_width != 0 || row->frame_height != 0) {
        return &tw_picture_kind;
    }
    if (tw_loader_for(store, row->path) != NULL) {
        return &tw_custom_kind;
    }
    for (int i = 0; i < TW_COUNT(known); i++) {
        if (tw_name_ends(row->path, known[i].extension)) {
            return known[i].kind;
        }
    }
    /* The mesh module's kind is its format's table of calls, so a 2D game has none. */
    static const char *const models[] = {".obj", ".gltf", ".glb", ".3ds", ".md3", ".skin", ".bsp"};
    const tw_kind *model_kind = tw_format_require("model", row->path, NULL);
    if (model_kind != NULL && tw_name_ends_any(row->path, models, TW_COUNT(models))) {
        return model_kind;
    }
    return row->filter != TW_FILTER_DEFAULT ? &tw_picture_kind : &tw_bytes_kind;
}

int tw_row_entries(tw_store *store, const tw_asset *row, tw_entry *entries[TW_MAX_ROW_ENTRIES]) {
    entries[0] = row->path == NULL     ? NULL
                 : tw_row_is_font(row) ? tw_font_entry(store, row->path)
                                       : tw_cache_entry(store, kind_of_row(store, row), row->path);
    if (entries[0] == NULL) {
        return 0;
    }
    /* An animation's times are kept apart from its pixels, since `update` reads them. */
    bool animated = tw_name_ends(row->path, ".ase") || tw_name_ends(row->path, ".aseprite");
    entries[1] = animated ? tw_cache_entry(store, &tw_animation_kind, row->path) : NULL;
    return entries[1] != NULL ? 2 : 1;
}

static void learn_field(const tw_asset *row, const char *field, int wanted, int *known) {
    if (wanted != 0 && *known != 0 && wanted != *known) {
        tw_warn("%s: it is listed with a %s of both %d and %d; the first is used", row->path, field, *known,
                wanted);
    } else if (wanted != 0) {
        *known = wanted;
    }
}

static void learn_table(tw_store *store, tw_asset_table assets) {
    for (int i = 0; i < assets.count; i++) {
        const tw_asset *row = &assets.rows[i];
        tw_entry *entries[TW_MAX_ROW_ENTRIES];
        if (tw_row_entries(store, row, entries) > 0) {
            tw_asset *asset = &entries[0]->asset;
            int filter = (int)asset->filter;
            learn_field(row, "frame_width", row->frame_width, &asset->frame_width);
            learn_field(row, "frame_height", row->frame_height, &asset->frame_height);
            learn_field(row, "filter", (int)row->filter, &filter);
            asset->filter = (tw_filter)filter;
        }
        tw_fonts_learn_fallback(store, row);
    }
}

bool tw_loaders_check(tw_loader_table loaders, tw_error *error) {
    for (int i = 0; i < loaders.count; i++) {
        if (loaders.rows[i].extension == NULL || loaders.rows[i].load == NULL) {
            return tw_fail(error, "row %d of the game's loaders needs an extension and a load function", i);
        }
    }
    return true;
}

bool tw_languages_outdate(tw_store *store) {
    tw_store_languages *languages = &store->languages;
    languages->has_folder =
        languages->has_folder || tw_mounts_find(&store->mounts, TW_LANGUAGES_FOLDER) != NULL;
    return languages->catalog != NULL && languages->follow_mounts(store);
}

void tw_store_set_languages(tw_store *store, const char *forced, const char *system) {
    store->languages.forced = forced;
    store->languages.system = system;
}

void tw_store_learn(tw_store *store, const tw_game *game) {
    snprintf(store->languages.source, sizeof store->languages.source, "%s",
             game->language != NULL ? game->language : "en");
    tw_languages_outdate(store);
    store->loaders = game->loaders;
    store->budget = game->asset_budget > 0 ? game->asset_budget : DEFAULT_BUDGET;
    tw_fonts_forget_fallbacks(store);
    learn_table(store, game->assets);
    for (int i = 0; i < game->scenes.count; i++) {
        learn_table(store, game->scenes.rows[i].assets);
    }
}

typedef enum store_use { FOR_PLAYER, HEADLESS, UNSEEN } store_use;

static tw_store *create(const tw_game *game, const char *folder, store_use use, tw_error *error) {
    if (!tw_loaders_check(game->loaders, error)) {
        return NULL;
    }
    tw_store *store = tw_alloc(sizeof *store);
    if (store == NULL) {
        tw_fail(error, "not enough memory for the assets");
        return NULL;
    }
    tw_fonts_open(store);
    store->is_unseen = use == UNSEEN;
    if (!tw_mounts_add_game(&store->mounts, game, folder, use == FOR_PLAYER, error)) {
        tw_store_destroy(store);
        return NULL;
    }
    tw_store_learn(store, game);
    tw_store_hold(store, game->assets);
    return store;
}

tw_store *tw_store_create(const tw_game *game, const char *folder, tw_error *error) {
    return create(game, folder, FOR_PLAYER, error);
}

tw_store *tw_store_create_without_user_folder(const tw_game *game, const char *folder, tw_error *error) {
    return create(game, folder, HEADLESS, error);
}

tw_store *tw_store_create_unseen(const tw_game *game, const char *folder, tw_error *error) {
    return create(game, folder, UNSEEN, error);
}

void tw_store_destroy(tw_store *store) {
    if (store == NULL) {
        return;
    }
    tw_store_preload(store, (tw_asset_table){0}, false);
    if (store->languages.catalog != NULL) {
        store->languages.free_catalog(store);
    }
    tw_fonts_close(store);
    tw_cache_free(store);
    tw_buffer_free(&store->sheets);
    tw_mounts_free(&store->mounts);
    tw_free(store, sizeof *store);
}

bool tw_store_is_empty(const tw_store *store) {
    return store->mounts.files.size == 0 && store->entry_count == 0;
}

void tw_store_attach(tw_store *store, tw_sim_view *view) {
    view->store = store;
    view->fonts = &store->fonts;
    view->text = &store->text;
}

static bool can_wait(const tw_store *store, const tw_entry *entry) {
    return store->is_unseen && (entry->kind == &tw_picture_kind || entry->kind == &tw_sound_kind) &&
           tw_mounts_find(&store->mounts, entry->name) != NULL;
}

void tw_store_hold(tw_store *store, tw_asset_table assets) {
    for (int i = 0; i < assets.count; i++) {
        tw_entry *entries[TW_MAX_ROW_ENTRIES];
        int count = tw_row_entries(store, &assets.rows[i], entries);
        for (int k = 0; k < count; k++) {
            entries[k]->holds++;
            if (!assets.rows[i].made && !can_wait(store, entries[k])) {
                tw_cache_use(store, entries[k]);
                tw_load_map_pictures(store, entries[k]);
            }
        }
    }
}

void tw_store_drop(tw_store *store, tw_asset_table assets) {
    for (int i = 0; i < assets.count; i++) {
        tw_entry *entries[TW_MAX_ROW_ENTRIES];
        for (int k = tw_row_entries(store, &assets.rows[i], entries) - 1; k >= 0; k--) {
            TW_ASSERT(entries[k]->holds > 0, "%s is not held", assets.rows[i].path);
            entries[k]->holds -= entries[k]->holds > 0;
        }
    }
}

void tw_store_end_frame(tw_store *store) {
    tw_preload_poll(store);
    tw_cache_trim(store);
    store->frame++;
}

size_t tw_store_bytes(const tw_store *store) {
    return store->bytes;
}
