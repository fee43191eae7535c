/* `tickwell words`. docs/languages.md is the manual. */
#include "command.h"

#include "assets/names.h"
#include "platform/machine.h"
#include "tables.h"
#include "target.h"

typedef struct Job {
    tw_heap heap;
    tw_words_request request;
    tw_words words;
} Job;

static bool add_language(Job *job, const char *name, tw_error *error) {
    const bool is_po = tw_name_ends(name, ".po");
    tw_tag_list *list = is_po ? &job->request.po_files : &job->request.columns;
    tw_language_tag tag;
    if (!tw_language_tag_parse((tw_chars){name, strlen(name) - (is_po ? strlen(".po") : 0)}, &tag)) {
        return tw_fail(error, "--add takes a language's tag, such as ja, pt-BR or ja.po, not \"%s\"", name);
    }
    for (int i = 0; i < list->count; i++) {
        if (strcmp(list->items[i].text, tag.text) == 0) {
            return true;
        }
    }
    *tw_grow(&job->heap, list) = tag;
    return true;
}

static bool read_arguments(Job *job, int count, char **arguments, tw_error *error) {
    for (int i = 0; i < count; i++) {
        const char *option = arguments[i];
        if (option[0] != '-' && job->request.folder == NULL) {
            job->request.folder = option;
        } else if (!tw_is_among(option, "--add --assets --template ")) {
            return tw_fail(error, option[0] == '-' ? "there is no option %s" : "%s: name one folder only",
                           option);
        } else if (++i == count) {
            return tw_fail(error, "%s needs a value", option);
        } else if (strcmp(option, "--add") != 0) {
            *(strcmp(option, "--assets") == 0 ? &job->request.assets : &job->request.template_path) =
                arguments[i];
        } else if (!add_language(job, arguments[i], error)) {
            return false;
        }
    }
    /* It is written afresh, which must not befall a translator's file. */
    const char *path = job->request.template_path;
    return path == NULL || tw_name_ends(path, ".pot") ||
           tw_fail(error, "%s: a template's name ends in .pot", path);
}

static bool find_words(Job *job, tw_error *error) {
    char full[TW_MAX_PATH];
    tw_engine engine;
    if (!tw_os_full_path(job->request.folder != NULL ? job->request.folder : ".", full, error)) {
        return false;
    }
    job->request.assets = job->request.assets != NULL ? job->request.assets
                          : job->request.folder != NULL
                              ? tw_heap_print(&job->heap, "%s/assets", job->request.folder)
                              : "assets";
    job->request.folder = tw_heap_print(&job->heap, "%s", full);
    if (tw_path_exists(full, "include/tickwell/tickwell.h")) {
        job->words.uses = ~0U;
        return job->request.template_path != NULL
                   ? tw_words_of_engine(&job->words, full, error)
                   : tw_fail(error, "%s: that is the engine; name a game's folder, or a --template", full);
    }
    return (tw_path_exists(full, "CMakeLists.txt") ||
            tw_fail(error, "%s: there is no CMakeLists.txt, so no game, in it", full)) &&
           tw_engine_find(&engine, error) &&
           tw_words_of_game(&job->words, job->request.folder, NULL, error) &&
           tw_words_of_engine(&job->words, engine.source, error);
}

static tw_outcome run(int count, char **arguments, tw_error *error) {
    Job job = {.words.heap = &job.heap};
    const tw_outcome outcome = !read_arguments(&job, count, arguments, error) ? TW_WRONG_CALL
                               : find_words(&job, error) && tw_write_words(&job.request, &job.words, error)
                                   ? TW_DONE
                                   : TW_FAILED;
    tw_words_free(&job.words);
    tw_heap_free(&job.heap);
    return outcome;
}

const tw_command tw_command_words = {
    "words", "[DIR] [--add LANGUAGE]... [--assets FOLDER] [--template FILE.pot]",
    "Adds the keys in a game's source, and the engine's that it can show, to its tables of translations.",
    "The tables are in assets/languages/. With none, it starts strings.csv. Nothing is ever taken out.\n\n"
    "  --add LANGUAGE       Adds a column, such as ja or pt-BR, or with ja.po a PO file.\n"
    "  --assets FOLDER      Where the assets are, if not in DIR/assets.\n"
    "  --template FILE.pot  Only writes all the keys there, for msgmerge or Poedit.\n",
    run};
