#include "tables.h"

#include "assets/cache.h"
#include "base/text.h"
#include "paths.h"
#include "platform/file.h"

typedef struct Table {
    const char *name; /* Among the assets. */
    tw_buffer file;
    tw_string_table table;
} Table;

typedef struct Job {
    tw_words_request request;
    tw_words words;
    TW_GROWING(Table) tables;
    bool has_written;
} Job;

/* One that can't be read stops it, since nobody knows what that one has. */
/* NOLINTNEXTLINE(misc-no-recursion): folders are at most TW_MAX_FOLDER_DEPTH deep. */
static bool read_folder(Job *job, const tw_mounts *mounts, const char *folder, tw_error *error) {
    const tw_mounted_file *files = NULL;
    bool read = true;
    for (int i = 0, count = tw_mounts_list(mounts, folder, &files); read && i < count; i++) {
        const char *name = tw_mounts_text(mounts, files[i].name);
        if (files[i].folder) {
            read = read_folder(job, mounts, name, error);
        } else if (tw_is_table_name(name)) {
            Table *table = tw_grow(job->words.heap, &job->tables);
            table->name = tw_heap_print(job->words.heap, "%s/%s", job->request.assets,
                                        tw_mounts_text(mounts, files[i].stored));
            read =
                tw_mounts_read(mounts, name, &table->file, error) &&
                tw_string_table_parse(&table->table, table->name, table->file.bytes, table->file.size, error);
        }
    }
    return read;
}

static bool read_tables(Job *job, tw_error *error) {
    tw_mounts mounts = {0};
    const bool read = !tw_path_exists(job->request.assets, TW_LANGUAGES_FOLDER) ||
                      (tw_mounts_add(&mounts, job->request.assets, error) &&
                       read_folder(job, &mounts, TW_LANGUAGES_FOLDER, error));
    tw_mounts_free(&mounts);
    return read;
}

static bool is_sheet(const Table *table) {
    return table->table.is_csv && table->table.columns.count > 0;
}

static bool has_language(const Table *table, const tw_language_tag *tag) {
    const tw_table_language *language;
    for (int i = 0; (language = tw_table_language_at(&table->table, i)) != NULL; i++) {
        if (strcmp(language->tag.text, tag->text) == 0) {
            return true;
        }
    }
    return false;
}

/* Those that no table of that language has, or with NULL no spreadsheet. */
static tw_word_list words_lacked(Job *job, const tw_language_tag *language) {
    tw_word_list lacked = {0};
    for (int at = 0; at < job->words.list.count; at++) {
        const tw_word *word = &job->words.list.items[at];
        bool is_had = false;
        for (int i = 0; i < job->tables.count && !is_had; i++) {
            const Table *table = &job->tables.items[i];
            is_had = (language != NULL ? has_language(table, language) : is_sheet(table)) &&
                     tw_table_find_key(&table->table, &word->key) != NULL;
        }
        if (!is_had) {
            *tw_grow(job->words.heap, &lacked) = word; /* NOLINT(bugprone-sizeof-expression) */
        }
    }
    return lacked;
}

/* Keys are added in UTF-8, which a PO file in another charset would read as other letters. */
static bool check_charset(const tw_table_edit *edit, const tw_string_table *written, tw_error *error) {
    for (int i = 0; i < edit->words.count && !written->is_csv; i++) {
        const tw_phrase_key *key = &edit->words.items[i]->key;
        if (tw_utf8_is_valid(key->singular.start) && tw_table_find_key(written, key) == NULL) {
            return tw_fail(error, "%s: to add the key %s, save the file as UTF-8, as msgconv -t UTF-8 does",
                           edit->name, tw_quoted(edit->heap, key->singular));
        }
    }
    return true;
}

static bool write_table(Job *job, const Table *table, tw_word_list words, tw_tag_list languages,
                        tw_error *error) {
    const tw_table_edit edit = {
        job->words.heap, job->request.folder, table->name, &table->file, &table->table, words, languages};
    tw_buffer out = {0};
    tw_string_table written = {0};
    if (table->table.is_csv) {
        tw_write_csv(&edit, &job->words, &out);
    } else {
        tw_write_po(&edit, &out);
    }
    bool done = !out.failed || tw_fail(error, "%s: not enough memory", table->name);
    const bool is_template = table->name == job->request.template_path;
    done =
        done && (is_template || (tw_string_table_parse(&written, table->name, out.bytes, out.size, error) &&
                                 check_charset(&edit, &written, error)));
    /* A file that gains nothing keeps its very bytes. */
    if (done && (is_template || words.count > 0 || languages.count > 0 ||
                 written.row_count > table->table.row_count)) {
        done = tw_file_replace(table->name, out.bytes, out.size, error);
        job->has_written = true;
        if (done) {
            printf("%s %s: %d new %s\n", table->file.size > 0 ? "Extended" : "Wrote", table->name,
                   words.count, words.count == 1 ? "key" : "keys");
        }
    }
    tw_string_table_free(&written);
    tw_buffer_free(&out);
    return done;
}

static bool write_new(Job *job, const char *file, tw_word_list words, tw_tag_list languages,
                      tw_error *error) {
    const Table table = {
        tw_heap_print(job->words.heap, "%s/" TW_LANGUAGES_FOLDER "/%s", job->request.assets, file),
        .table.is_csv = !tw_name_ends(file, ".po")};
    return tw_os_stat(table.name, &(tw_os_file_info){0})
               ? tw_fail(error, "%s: it is there already, and is for another language", table.name)
               : write_table(job, &table, words, languages, error);
}

static const Table *first_of(const Job *job, const tw_language_tag *language) {
    for (int at = 0; at < job->tables.count; at++) {
        const Table *table = &job->tables.items[at];
        if (language == NULL ? is_sheet(table) : !table->table.is_csv && has_language(table, language)) {
            return table;
        }
    }
    return NULL;
}

static bool extend(Job *job, const Table *table, tw_error *error) {
    const tw_language_tag *language =
        table->table.is_csv ? NULL : &tw_table_language_at(&table->table, 0)->tag;
    tw_tag_list added = {0};
    for (int i = 0; language == NULL && i < job->request.columns.count; i++) {
        if (!has_language(table, &job->request.columns.items[i])) {
            *tw_grow(job->words.heap, &added) = job->request.columns.items[i];
        }
    }
    return write_table(job, table,
                       first_of(job, language) == table ? words_lacked(job, language) : (tw_word_list){0},
                       added, error);
}

static bool write_tables(Job *job, tw_error *error) {
    bool done = true;
    for (int i = 0; done && i < job->tables.count; i++) {
        const Table *table = &job->tables.items[i];
        done = (table->table.is_csv && !is_sheet(table)) || extend(job, table, error);
    }
    if (done && first_of(job, NULL) == NULL &&
        (job->request.columns.count > 0 || job->tables.count + job->request.po_files.count == 0)) {
        done = write_new(job, "strings.csv", words_lacked(job, NULL), job->request.columns, error);
    }
    for (int i = 0; done && i < job->request.po_files.count; i++) {
        tw_language_tag *tag = &job->request.po_files.items[i];
        done =
            first_of(job, tag) != NULL || write_new(job, tw_heap_print(job->words.heap, "%s.po", tag->text),
                                                    words_lacked(job, tag), (tw_tag_list){tag, 1}, error);
    }
    if (done && !job->has_written) {
        printf("The tables have all %d keys.\n", job->words.list.count);
    }
    return done;
}

bool tw_write_words(const tw_words_request *request, const tw_words *words, tw_error *error) {
    Job job = {*request, *words};
    const bool done = request->template_path != NULL
                          ? write_table(&job, &(Table){request->template_path}, words_lacked(&job, NULL),
                                        (tw_tag_list){0}, error)
                          : read_tables(&job, error) && write_tables(&job, error);
    for (int i = 0; i < job.tables.count; i++) {
        tw_buffer_free(&job.tables.items[i].file);
        tw_string_table_free(&job.tables.items[i].table);
    }
    return done;
}
