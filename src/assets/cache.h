/* Inside the store. An entry is a name and a kind, and lasts as long as the store; its content is the loaded
 * asset, which comes and goes. Content is freed only between frames, so a borrowed pointer lasts for one. */
#ifndef TW_ASSETS_CACHE_H
#define TW_ASSETS_CACHE_H

#include "assets/mounts.h"
#include "assets/store.h"
#include "data/font_source.h"

#define TW_FILE_KEY "file "
#define TW_LANGUAGES_FOLDER "languages"

typedef struct tw_entry tw_entry;

/* The start of each kind's own struct. */
typedef struct tw_content {
    const struct tw_kind *kind;
    size_t bytes;
    uint64_t hash;     /* Of the file, for a kind that has a `key`. */
    int takes;         /* By those who keep it beyond a frame. */
    tw_buffer sources; /* The ids of the other files that it was made from, if it tells them. */
    struct tw_content *next_retired;
} tw_content;

typedef struct tw_kind {
    size_t size; /* Of its struct. */
    /* Fills in zeroed content, and may take the file's buffer. It may run on any thread, so it reads only
     * the entry's `asset`, `cut`, `loader` and `mounts`. `release` follows even if it fails. */
    bool (*decode)(const tw_entry *entry, tw_buffer *file, tw_content *content, tw_error *error);
    void (*release)(tw_content *content);
    const char *otherwise; /* What happens when one can't be loaded, to end the warning with. */
    const char *key;       /* If `update` can read it: what starts its key in a recording. */
} tw_kind;

struct tw_entry {
    const tw_kind *kind;
    tw_asset asset; /* `path` is as it was first asked for. */
    tw_cut cut;     /* Of a map's picture. One that is cut in two ways is two entries. */
    const tw_loader *loader;
    const tw_mounts *mounts; /* For the files that its file names. */
    tw_content *content;
    tw_entry *newer, *older; /* Among those with content. */
    tw_entry *next;          /* In its bucket. */
    uint64_t used;           /* The frame. */
    uint64_t noted_hash;
    size_t size; /* Of this block. */
    tw_id id;
    tw_id failed; /* The id of its error. It has had its one warning, and is not tried again. */
    uint32_t sheet;
    int holds;
    bool made; /* By the game, so there is no file to load it again from. */
    bool noted;
    bool outdated; /* Its file has changed, and has not been loaded since. */
    char name[];
};

typedef struct tw_batch tw_batch;
typedef struct tw_glyph_atlas tw_glyph_atlas;

/* What src/language needs that every simulation with this store shares. */
typedef struct tw_store_languages {
    char source[48];             /* The game's `language`. */
    const char *forced, *system; /* See tw_store_set_languages. */
    bool has_folder;
    /* These are set when a table is first wanted. The first call says whether what `update` read is untrue.
     */
    struct tw_catalog *catalog;
    bool (*follow_mounts)(tw_store *store);
    void (*free_catalog)(tw_store *store);
} tw_store_languages;

struct tw_store {
    tw_mounts mounts;
    tw_loader_table loaders;
    tw_entry **buckets;
    size_t bucket_count, entry_count;
    tw_buffer sheets; /* A pointer to the entry of each index, from TW_FIRST_ASSET_SHEET. */
    tw_entry *newest, *oldest;
    tw_content *retired;
    size_t bytes, budget;
    uint64_t frame;
    uint32_t revision;
    bool is_unseen;
    tw_batch *preload;
    tw_font_source fonts;
    tw_buffer fallbacks;
    tw_glyph_atlas *atlas;
    tw_text_slot text;
    tw_store_languages languages;
    tw_data_note *note;
    void *note_user;
};

extern const tw_kind tw_picture_kind, tw_sound_kind, tw_bytes_kind, tw_custom_kind, tw_animation_kind,
    tw_font_kind, tw_map_kind, tw_tiles_kind;

/* The simulation's store, or NULL. */
static inline tw_store *tw_store_of(const tw_sim *sim) {
    return tw_sim_view_of(sim)->store;
}

/* Finds or adds the entry. NULL if `path` is, or if memory is short. */
tw_entry *tw_cache_entry(tw_store *store, const tw_kind *kind, const char *path);
/* The same, for a map's picture. */
tw_entry *tw_cache_cut_entry(tw_store *store, const char *path, const tw_cut *cut);
/* For walking every entry: the first after NULL, and NULL after the last. */
tw_entry *tw_cache_next(const tw_store *store, const tw_entry *entry);
/* Counts as a use, and loads it if need be. NULL, after one warning, if that fails. */
tw_content *tw_cache_use(tw_store *store, tw_entry *entry);
/* The same, for what `update` may read: it also tells the recording. `store` may be NULL. */
tw_content *tw_cache_read(tw_store *store, const tw_kind *kind, const char *path);
/* Puts what the game made in place of the file, or with NULL goes back to the file. */
void tw_cache_make(tw_store *store, tw_entry *entry, tw_content *content);
/* For what the game could not make: it is missing, with one warning. */
void tw_cache_refuse(tw_store *store, tw_entry *entry, const tw_error *error);

/* Reads and decodes the entry's file, on any thread. */
tw_content *tw_cache_load(const tw_mounts *mounts, const tw_entry *entry, tw_error *error);
void tw_cache_fail(tw_store *store, tw_entry *entry, const tw_error *error);
/* Gives the entry new content, or none, and retires what it had. */
void tw_cache_put(tw_store *store, tw_entry *entry, tw_content *content);
/* Frees what is retired, and evicts down to the budget. */
void tw_cache_trim(tw_store *store);
void tw_cache_free(tw_store *store);

tw_content *tw_content_create(const tw_kind *kind);
void tw_content_free(tw_content *content);

/* Tells the recording that a simulation may have read this. */
void tw_cache_note(tw_store *store, tw_entry *entry, uint64_t hash);

/* After the mounts have changed: whether anything that a simulation has learnt from listings is now untrue.
 */
bool tw_listings_outdate(tw_store *store);

/* Likewise, from the list of the game's languages. */
bool tw_languages_outdate(tw_store *store);

bool tw_loaders_check(tw_loader_table loaders, tw_error *error);
/* NULL if the game has none for that name. */
const tw_loader *tw_loader_for(const tw_store *store, const char *name);
/* Takes in the game's loaders and budget, and what its tables say of each asset. */
void tw_store_learn(tw_store *store, const tw_game *game);

/* The entries behind a row of an asset table; returns how many. */
#define TW_MAX_ROW_ENTRIES 2
int tw_row_entries(tw_store *store, const tw_asset *row, tw_entry *entries[TW_MAX_ROW_ENTRIES]);

/* Gives a picture's entry an index if it has none. Zero for NULL, or if indices are short. */
uint32_t tw_sheet_index(tw_store *store, tw_entry *entry);
/* If the entry is a loaded map, loads the pictures that it names. */
void tw_load_map_pictures(tw_store *store, const tw_entry *entry);

/* A clear, square, linearly filtered picture whose `frames` the caller lays out; it lasts as long as the
 * store. NULL if memory or indices are short. */
tw_sheet_data *tw_make_sheet(tw_store *store, const char *name, int side, int frames, uint32_t *index);
/* Tells the renderers that its pixels or frames have changed. */
void tw_revise_sheet(tw_store *store, tw_sheet_data *sheet);

/* Takes in what has loaded in the background. */
void tw_preload_poll(tw_store *store);

#endif
