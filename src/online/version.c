#include "online/version.h"

#include <stdio.h>

#include "base/hash.h"
#include "base/phrase.h"
#include "base/text.h"
#include "net/protocol.h"
#include "run/journal.h"
#include "sim/state.h"

enum { LONGEST_NAME = 255, NAMED_FILES = 3, MOST_DATA_FILES = 1 << 20 };

/* Each is a name, and a number that must be the same. The sources follow them. */
enum { TITLE, ENGINE, TICK_RATE, PLAYERS, STATE, ACTIONS, FACT_COUNT };

typedef struct Fact {
    tw_bytes name;
    uint64_t value;
} Fact;

static tw_bytes bytes_of(const char *text) {
    return (tw_bytes){(const uint8_t *)text, strlen(text) < LONGEST_NAME ? strlen(text) : LONGEST_NAME};
}

static Fact own_fact(const tw_sim *sim, int which) {
    const tw_game *game = tw_game_of(sim);
    const tw_actions *actions = tw_sim_actions(sim);
    const Fact facts[FACT_COUNT] = {[TITLE] = {bytes_of(game->title), tw_id_of(game->title)},
                                    [ENGINE] = {bytes_of(TW_VERSION), (uint64_t)tw_id_of(TW_VERSION) << 32 |
                                                                          TW_STATE_VERSION << 16 |
                                                                          TW_JOURNAL_VERSION},
                                    [TICK_RATE] = {.value = (uint64_t)game->tick_rate},
                                    [PLAYERS] = {.value = (uint64_t)game->players},
                                    [STATE] = {.value = game->state_size},
                                    [ACTIONS] = {.value = tw_hash(actions->ids, sizeof actions->ids, 0)}};
    return facts[which];
}

static void write_fact(tw_buffer *bytes, Fact fact) {
    tw_writer writer;
    writer.size = 0;
    tw_write_count(&writer, (uint32_t)fact.name.size);
    tw_write_bytes(&writer, fact.name.bytes, fact.name.size);
    tw_write_number(&writer, fact.value, 8);
    tw_buffer_append(bytes, writer.bytes, writer.size);
}

static Fact read_fact(tw_reader *reader) {
    Fact fact = {tw_read_counted(reader)};
    fact.value = tw_read_number(reader, 8);
    return fact;
}

static uint32_t count_sources(const tw_source_file *sources) {
    uint32_t count = 0;
    while (sources != NULL && sources[count].path != NULL) {
        count++;
    }
    return count;
}

void tw_version_write(tw_buffer *bytes, const tw_sim *sim, const tw_source_file *sources) {
    for (int which = 0; which < FACT_COUNT; which++) {
        write_fact(bytes, own_fact(sim, which));
    }
    write_fact(bytes, (Fact){.value = count_sources(sources)});
    for (uint32_t i = 0; i < count_sources(sources); i++) {
        write_fact(bytes, (Fact){bytes_of(sources[i].path), sources[i].hash});
    }
}

/* Puts what it is about before the difference that `words` has. */
static bool introduce(tw_error *words) {
    return TW_FAIL_PHRASE(words, "That room has a different version of this game: {difference}",
                          TW_PHRASE_ARG("difference", words->message));
}

static void name_files(const char *names, uint32_t count, tw_error *words) {
    if (count > NAMED_FILES) {
        TW_FAIL_PHRASE(words, "{files} and {count} more differ.", TW_COUNT_ARG("count", count - NAMED_FILES),
                       TW_TEXT_ARG("files", names));
    } else {
        TW_FAIL_PHRASE(words, TW_PLURAL("{files} differs.", "{files} differ."), TW_COUNT_ARG("count", count),
                       TW_TEXT_ARG("files", names));
    }
}

/* Their names are a stranger's, and so are shown as a player's name is. */
static bool explain_fact(int which, Fact theirs, Fact own, tw_error *words) {
    static const char *const differences[] = {
        [TICK_RATE] = TW_TRANSLATABLE("it has {theirs} ticks a second, and this has {ours}."),
        [PLAYERS] = TW_TRANSLATABLE("it has {theirs} players, and this has {ours}."),
        [STATE] = TW_TRANSLATABLE("it has {theirs} bytes of state, and this has {ours}."),
        [ACTIONS] = TW_TRANSLATABLE("its actions are not the same.")};
    const tw_name their_name = tw_name_from(theirs.name);
    const tw_name own_name = tw_name_from(own.name);
    if (which == TITLE) {
        return TW_FAIL_PHRASE(words, "That room is playing \"{theirs}\", and this is \"{ours}\".",
                              TW_TEXT_ARG("theirs", their_name.text), TW_TEXT_ARG("ours", own_name.text));
    }
    if (which == ENGINE) {
        TW_FAIL_PHRASE(words, "its engine is another build of Tickwell ({theirs}; this is {ours}).",
                       TW_TEXT_ARG("theirs", their_name.text), TW_TEXT_ARG("ours", TW_VERSION));
    } else {
        TW_FAIL_PHRASE(words, differences[which], TW_NUMBER_ARG("theirs", (uint32_t)theirs.value),
                       TW_NUMBER_ARG("ours", (uint32_t)own.value));
    }
    return introduce(words);
}

typedef struct Differences {
    char text[NAMED_FILES * 100];
    uint32_t count;
} Differences;

static void add_difference(Differences *differences, const char *name) {
    const size_t length = strlen(differences->text);
    if (differences->count++ < NAMED_FILES) {
        snprintf(differences->text + length, sizeof differences->text - length, "%s%.90s",
                 length > 0 ? ", " : "", name);
    }
}

static uint32_t hash_of_name(tw_bytes name) {
    return (uint32_t)tw_hash(name.bytes, name.size, 0);
}

/* False if memory is short. */
static bool compare_sources(tw_reader *reader, const tw_source_file *sources, Differences *differences) {
    const uint32_t own_count = count_sources(sources);
    tw_index unmet = {0};
    if (!tw_index_reserve(&unmet, own_count + 1)) {
        return false;
    }
    for (uint32_t i = 0; i < own_count; i++) {
        tw_index_add(&unmet, hash_of_name(bytes_of(sources[i].path)), i);
    }
    for (uint64_t left = read_fact(reader).value; left > 0 && !reader->overrun; left--) {
        const Fact theirs = read_fact(reader);
        uint32_t *own = NULL;
        for (uint32_t cursor = 0; (own = tw_index_next(&unmet, hash_of_name(theirs.name), &cursor)) != NULL &&
                                  *own >= own_count;) {
        }
        if (own == NULL || sources[*own].hash != theirs.value) {
            add_difference(differences, own != NULL ? sources[*own].path : tw_name_from(theirs.name).text);
        }
        if (own != NULL) {
            *own = own_count;
        }
    }
    for (uint32_t i = 0; i < own_count; i++) {
        const uint32_t *own;
        for (uint32_t cursor = 0;
             (own = tw_index_next(&unmet, hash_of_name(bytes_of(sources[i].path)), &cursor)) != NULL;) {
            if (*own == i) {
                add_difference(differences, sources[i].path);
            }
        }
    }
    tw_index_free(&unmet);
    return true;
}

bool tw_version_matches(tw_reader *reader, const tw_sim *sim, const tw_source_file *sources,
                        tw_error *words) {
    tw_error first = {""};
    for (int which = 0; which < FACT_COUNT; which++) {
        const Fact theirs = read_fact(reader);
        if (first.message[0] == '\0' && theirs.value != own_fact(sim, which).value) {
            explain_fact(which, theirs, own_fact(sim, which), &first);
            if (which <= ENGINE) {
                return tw_fail(words, "%s", first.message);
            }
        }
    }
    Differences files = {""};
    if (!compare_sources(reader, sources, &files) || reader->overrun) {
        return tw_fail(words, TW_TRANSLATABLE("That room's description of its game can't be read."));
    }
    if (files.count > 0) {
        name_files(files.text, files.count, words);
        return first.message[0] == '\0' ? introduce(words)
                                        : TW_FAIL_PHRASE(words, "{a} {b}", TW_PHRASE_ARG("a", first.message),
                                                         TW_PHRASE_ARG("b", words->message));
    }
    return first.message[0] == '\0' || tw_fail(words, "%s", first.message);
}

static size_t count_of(const tw_data_hashes *hashes) {
    return hashes->rows.size / sizeof(tw_data_hash);
}

static const tw_data_hash *row_at(const tw_data_hashes *hashes, size_t place) {
    return (const tw_data_hash *)(const void *)hashes->rows.bytes + place;
}

static const tw_data_hash *find(const tw_data_hashes *hashes, tw_id id) {
    const uint32_t *place = tw_index_next(&hashes->by_id, id, &(uint32_t){0});
    return place != NULL ? row_at(hashes, *place) : NULL;
}

/* One that can't be kept goes unchecked, and the hashes of state then find any harm. */
static void add(tw_data_versions *data, tw_data_hashes *hashes, tw_data_hash row) {
    const size_t count = count_of(hashes);
    if (find(hashes, row.id) != NULL || count == MOST_DATA_FILES ||
        !tw_index_reserve(&hashes->by_id, count + 1) || !tw_buffer_append(&hashes->rows, &row, sizeof row)) {
        return;
    }
    tw_index_add(&hashes->by_id, row.id, (uint32_t)count);
    const tw_data_hash *own = find(&data->own, row.id);
    const tw_data_hash *stated = find(&data->stated, row.id);
    if (own != NULL && stated != NULL && own->hash != stated->hash) {
        name_files((const char *)data->names.bytes + own->name, 1, &data->difference);
        introduce(&data->difference);
    }
}

void tw_data_note_own(tw_data_versions *data, const char *key, uint64_t hash) {
    const tw_data_hash row = {hash, tw_id_of(key), (uint32_t)data->names.size};
    if (find(&data->own, row.id) == NULL && tw_buffer_append(&data->names, key, strlen(key) + 1)) {
        add(data, &data->own, row);
    }
}

void tw_data_note_stated(tw_data_versions *data, tw_id id, uint64_t hash) {
    add(data, &data->stated, (tw_data_hash){hash, id});
}

const tw_data_hash *tw_data_next_to_state(tw_data_versions *data) {
    while (data->next_to_state < count_of(&data->own)) {
        const tw_data_hash *own = row_at(&data->own, data->next_to_state++);
        if (find(&data->stated, own->id) == NULL) {
            return own;
        }
    }
    return NULL;
}

void tw_data_versions_free(tw_data_versions *data) {
    tw_buffer_free(&data->own.rows);
    tw_index_free(&data->own.by_id);
    tw_buffer_free(&data->stated.rows);
    tw_index_free(&data->stated.by_id);
    tw_buffer_free(&data->names);
}
