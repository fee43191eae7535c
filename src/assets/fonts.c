#include "assets/fonts.h"

#include <stdio.h>

#include <tickwell/debug.h>
#include <tickwell/text.h>

#include "base/hash.h"
#include "base/text.h"
#include "formats/format.h"

/* A collection's faces share its bytes, and all but the first are opened when they are asked for. */
typedef struct stored_font {
    tw_content content;
    tw_buffer file;
    const tw_font_format *format;
    tw_font *faces[TW_MAX_FACES + 1]; /* The last stands for every number that is too large. */
    bool refused[TW_MAX_FACES + 1];
} stored_font;

typedef struct fallback_row {
    tw_font_name font;
    const char *fallback;
} fallback_row;

typedef struct loading {
    const tw_entry *entry;
    tw_content *content;
} loading;

static bool read_page(void *user, const char *name, tw_buffer *contents, tw_error *error) {
    const loading *font = user;
    char path[2 * TW_MAX_NAME];
    char clean[TW_MAX_NAME];
    tw_font_page_path(path, sizeof path, font->entry->asset.path, name);
    if (tw_name_clean(path, clean, NULL)) {
        tw_buffer_append(&font->content->sources, &(tw_id){tw_id_of(clean)}, sizeof(tw_id));
    }
    if (!tw_mounts_read(font->entry->mounts, path, contents, error)) {
        return false;
    }
    /* The pages decide whether it is a pixel font, which `update` can tell. */
    font->content->hash = tw_hash(contents->bytes, contents->size, font->content->hash);
    return true;
}

static tw_font *open_face(stored_font *stored, const tw_entry *entry, int face, tw_error *error) {
    const tw_font_file file = {entry->asset.path, stored->file.bytes, stored->file.size, read_page,
                               &(loading){entry, &stored->content}};
    tw_font *font = stored->faces[face] = stored->format->open(&file, face, error);
    if (font != NULL) {
        font->id = tw_hash(&face, sizeof face, stored->content.hash) | 1;
    }
    return font;
}

static bool decode_font(const tw_entry *entry, tw_buffer *file, tw_content *content, tw_error *error) {
    stored_font *stored = (stored_font *)content;
    const char *path = entry->asset.path;
    stored->file = *file;
    *file = (tw_buffer){0};
    stored->format =
        tw_format_require(tw_font_format_of(path, stored->file.bytes, stored->file.size), path, error);
    const tw_font *first = stored->format != NULL ? open_face(stored, entry, 0, error) : NULL;
    content->bytes = sizeof *stored + stored->file.size + (first != NULL ? first->bytes : 0);
    return first != NULL;
}

static void release_font(tw_content *content) {
    stored_font *stored = (stored_font *)content;
    for (int i = 0; i < TW_COUNT(stored->faces); i++) {
        if (stored->faces[i] != NULL) {
            stored->faces[i]->calls->close(stored->faces[i]);
        }
    }
    tw_buffer_free(&stored->file);
}

const tw_kind tw_font_kind = {sizeof(stored_font), decode_font, release_font, "; using another font",
                              TW_FILE_KEY};

/* Where the number of a face starts, or NULL. */
static const char *face_mark(const char *path, int *face) {
    const char *mark = strrchr(path, '#');
    uint64_t number;
    if (mark == NULL || mark - path >= TW_MAX_NAME || !tw_text_to_count(mark + 1, &number)) {
        return NULL;
    }
    *face = number < TW_MAX_FACES ? (int)number : TW_MAX_FACES;
    return mark;
}

static bool find_font(void *store, const char *path, tw_font_name *name) {
    char file[TW_MAX_NAME];
    *name = (tw_font_name){0};
    if (strcmp(path, TW_BUILT_IN_FONT) == 0) {
        return true;
    }
    const char *mark = face_mark(path, &name->face);
    if (mark != NULL) {
        snprintf(file, sizeof file, "%.*s", (int)(mark - path), path);
    }
    name->file = tw_cache_entry(store, &tw_font_kind, mark != NULL ? file : path);
    return name->file != NULL;
}

static tw_font *use_font(void *store, tw_font_name name) {
    const tw_entry *entry = name.file;
    stored_font *stored = (stored_font *)tw_cache_read(store, &tw_font_kind, entry->asset.path);
    tw_error error;
    if (stored != NULL && stored->faces[name.face] == NULL && !stored->refused[name.face] &&
        open_face(stored, entry, name.face, &error) == NULL) {
        stored->refused[name.face] = true;
        tw_warn("%s%s", error.message, tw_font_kind.otherwise);
    }
    return stored != NULL ? stored->faces[name.face] : NULL;
}

static const char *fallback_of(void *user, tw_font_name name) {
    const tw_buffer *rows = &((tw_store *)user)->fallbacks;
    for (size_t at = 0; at < rows->size; at += sizeof(fallback_row)) {
        const fallback_row *row = (const fallback_row *)(void *)(rows->bytes + at);
        if (row->font.file == name.file && row->font.face == name.face) {
            return row->fallback;
        }
    }
    return NULL;
}

bool tw_row_is_font(const tw_asset *row) {
    const char *mark = face_mark(row->path, &(int){0});
    return row->fallback != NULL || strcmp(row->path, TW_BUILT_IN_FONT) == 0 ||
           (mark != NULL && mark - row->path >= 4 && mark[-4] == '.' && (mark[-1] == 'c' || mark[-1] == 'C'));
}

tw_entry *tw_font_entry(tw_store *store, const char *path) {
    tw_font_name name;
    find_font(store, path, &name);
    return name.file;
}

void tw_fonts_forget_fallbacks(tw_store *store) {
    tw_buffer_clear(&store->fallbacks);
    store->fonts.fallbacks_revision++;
}

void tw_fonts_learn_fallback(tw_store *store, const tw_asset *row) {
    fallback_row learnt = {.fallback = row->fallback};
    if (row->path != NULL && row->fallback != NULL &&
        (!find_font(store, row->path, &learnt.font) ||
         !tw_buffer_append(&store->fallbacks, &learnt, sizeof learnt))) {
        tw_warn("%s: not enough memory for its fallback", row->path);
    }
}

void tw_fonts_open(tw_store *store) {
    store->fonts = (tw_font_source){store, find_font, use_font, fallback_of, tw_glyph_atlas_sprite};
}

void tw_fonts_close(tw_store *store) {
    tw_text_slot_free(&store->text);
    tw_glyph_atlas_free(store);
    tw_buffer_free(&store->fallbacks);
}
