#include "language/catalog.h"

#include <tickwell/internal/warnings.h>

#include "assets/cache.h"
#include "base/hash.h"
#include "formats/format.h"
#include "language/translate.h"

typedef struct table_content {
    tw_content content;
    tw_string_table table;
} table_content;

static bool decode_table(const tw_entry *entry, tw_buffer *file, tw_content *content, tw_error *error) {
    tw_string_table *table = &((table_content *)content)->table;
    const bool parsed = tw_string_table_parse(table, entry->asset.path, file->bytes, file->size, error);
    content->bytes = table->text.size + table->keys.size + table->strings.size +
                     table->key_index.entries.bytes + table->string_index.entries.bytes;
    return parsed;
}

static void release_table(tw_content *content) {
    tw_string_table_free(&((table_content *)content)->table);
}

static const tw_kind table_kind = {sizeof(table_content), decode_table, release_table,
                                   "; its translations are left out", TW_FILE_KEY};
/* It has an entry only to remember that the recording has been told. */
static const tw_kind list_kind = {.key = "the list of "};

typedef struct File {
    tw_entry *entry;
    int64_t mount; /* Minus one if the file is gone, and its old copy is kept. */
} File;

/* One language of one file. */
typedef struct Column {
    tw_entry *entry;
    const tw_string_table *table;
    int language;
} Column;

typedef struct tw_catalog {
    tw_buffer files, columns; /* Those that prevail come first. */
    tw_buffer languages;
    tw_entry *list;
    uint64_t hash; /* Of which files have which languages. */
} tw_catalog;

#define ITEMS(buffer, type) ((type *)(void *)(buffer).bytes)
#define COUNT_OF(buffer, type) ((buffer).size / sizeof(type))

static void add_file(tw_store *store, tw_catalog *catalog, const char *path) {
    const File file = {tw_cache_entry(store, &table_kind, path)};
    if (file.entry == NULL) {
        catalog->files.failed = true;
    } else if (file.entry->holds == 0 && tw_buffer_append(&catalog->files, &file, sizeof file)) {
        file.entry->holds++;
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): folders are at most TW_MAX_FOLDER_DEPTH deep. */
static void add_folder(tw_store *store, tw_catalog *catalog, const char *folder) {
    const tw_mounted_file *files = NULL;
    for (int i = 0, count = tw_mounts_list(&store->mounts, folder, &files); i < count; i++) {
        const char *name = tw_mounts_text(&store->mounts, files[i].name);
        if (files[i].folder) {
            add_folder(store, catalog, name);
        } else if (tw_is_table_name(name)) {
            add_file(store, catalog, tw_mounts_text(&store->mounts, files[i].shown));
        }
    }
}

/* A mod prevails over the game, and otherwise a later name over an earlier. */
static int compare_files(const void *first, const void *second, void *unused) {
    (void)unused;
    const File *a = first;
    const File *b = second;
    return a->mount != b->mount ? (a->mount > b->mount ? -1 : 1) : strcmp(b->entry->name, a->entry->name);
}

static int compare_tags(const void *a, const void *b, void *unused) {
    (void)unused;
    return strcmp(((const tw_language_tag *)a)->text, ((const tw_language_tag *)b)->text);
}

static const tw_language_tag *tag_of(const Column *column) {
    return &tw_table_language_at(column->table, column->language)->tag;
}

static void add_columns(tw_catalog *catalog, tw_entry *entry) {
    for (Column column = {entry, &((const table_content *)entry->content)->table};
         tw_table_language_at(column.table, column.language) != NULL; column.language++) {
        const tw_language_tag *tag = tag_of(&column);
        tw_buffer_append(&catalog->columns, &column, sizeof column);
        tw_buffer_append(&catalog->languages, tag, sizeof *tag);
        catalog->hash =
            tw_hash(tag->text, strlen(tag->text), tw_hash(entry->name, strlen(entry->name), catalog->hash));
    }
}

static void settle_languages(tw_buffer *languages, const char *source_name) {
    tw_language_tag source;
    tw_language_tag_parse(tw_chars_of(source_name), &source);
    tw_language_tag *tags = ITEMS(*languages, tw_language_tag);
    const size_t count = COUNT_OF(*languages, tw_language_tag);
    size_t kept = 0;
    tw_sort(tags, count, sizeof *tags, compare_tags, NULL);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(tags[i].text, source.text) != 0 &&
            (kept == 0 || strcmp(tags[i].text, tags[kept - 1].text) != 0)) {
            tags[kept++] = tags[i];
        }
    }
    languages->size = kept * sizeof *tags;
}

static bool follow_mounts(tw_store *store) {
    tw_catalog *catalog = store->languages.catalog;
    catalog->files.failed = false;
    /* A loader that the game has gained for such files takes their holds. */
    for (size_t i = 0; i < COUNT_OF(catalog->files, File); i++) {
        ITEMS(catalog->files, File)[i].entry->holds = 1;
    }
    add_folder(store, catalog, TW_LANGUAGES_FOLDER);
    File *files = ITEMS(catalog->files, File);
    const size_t count = COUNT_OF(catalog->files, File);
    for (size_t i = 0; i < count; i++) {
        const tw_mounted_file *mounted = tw_mounts_find(&store->mounts, files[i].entry->name);
        files[i].mount = mounted != NULL ? (int64_t)mounted->mount : -1;
    }
    tw_sort(files, count, sizeof *files, compare_files, NULL);
    tw_buffer_clear(&catalog->columns);
    tw_buffer_clear(&catalog->languages);
    catalog->hash = 0;
    for (size_t i = 0; i < count; i++) {
        if (tw_cache_use(store, files[i].entry) != NULL) {
            add_columns(catalog, files[i].entry);
        }
    }
    settle_languages(&catalog->languages, store->languages.source);
    catalog->list = tw_cache_entry(store, &list_kind, TW_LANGUAGES_FOLDER);
    if (catalog->files.failed || catalog->columns.failed || catalog->languages.failed ||
        catalog->list == NULL) {
        tw_warn(TW_LANGUAGES_FOLDER ": there is not enough memory for all of the translations");
    }
    return catalog->list != NULL && catalog->list->noted && catalog->list->noted_hash != catalog->hash;
}

static void free_catalog(tw_store *store) {
    tw_catalog *catalog = store->languages.catalog;
    tw_buffer_free(&catalog->files);
    tw_buffer_free(&catalog->columns);
    tw_buffer_free(&catalog->languages);
    tw_free(catalog, sizeof *catalog);
}

static const tw_catalog *open_catalog(tw_store *store, bool notes) {
    static const tw_catalog empty = {0};
    tw_store_languages *languages = &store->languages;
    if (languages->catalog == NULL) {
        languages->catalog = tw_alloc(sizeof *languages->catalog);
        if (languages->catalog == NULL) {
            TW_WARN_ONCE(TW_LANGUAGES_FOLDER ": there is not enough memory for the translations");
            return &empty;
        }
        languages->follow_mounts = follow_mounts;
        languages->free_catalog = free_catalog;
        follow_mounts(store);
    }
    if (notes && languages->catalog->list != NULL) {
        tw_cache_note(store, languages->catalog->list, languages->catalog->hash);
    }
    return languages->catalog;
}

const tw_language_tag *tw_catalog_language_at(tw_store *store, int index, bool notes) {
    const tw_catalog *catalog = open_catalog(store, notes);
    return (size_t)index < COUNT_OF(catalog->languages, tw_language_tag)
               ? &ITEMS(catalog->languages, const tw_language_tag)[index]
               : NULL;
}

static bool find(tw_store *store, const tw_language_tag *language, const tw_phrase_key *key,
                 const int64_t *count, bool notes, tw_translation *found) {
    const tw_catalog *catalog = open_catalog(store, notes);
    int best_fit = 0;
    for (size_t i = 0; i < COUNT_OF(catalog->columns, Column); i++) {
        const Column *column = &ITEMS(catalog->columns, const Column)[i];
        const tw_language_tag *tag = tag_of(column);
        if (!tw_language_covers(tag, language)) {
            continue;
        }
        if (notes) {
            tw_cache_note(store, column->entry, column->entry->content->hash);
        }
        const int fit = tw_language_fit(language, tag);
        if (fit > best_fit && tw_table_translate(column->table, column->language, key, count, &found->text)) {
            found->language = tag;
            best_fit = fit;
        }
    }
    return best_fit > 0;
}

static const tw_catalog_calls calls = {tw_catalog_language_at, find, tw_can_draw_phrase, tw_draw_phrase,
                                       tw_measure_phrase};
const tw_format tw_format_translations = {"translations", &calls};

const tw_string_table *tw_catalog_table_at(tw_store *store, size_t index, const char **path) {
    const tw_catalog *catalog = open_catalog(store, false);
    const tw_entry *entry =
        index < COUNT_OF(catalog->files, File) ? ITEMS(catalog->files, File)[index].entry : NULL;
    *path = entry != NULL ? entry->asset.path : NULL;
    return entry != NULL && entry->content != NULL ? &((const table_content *)entry->content)->table : NULL;
}
