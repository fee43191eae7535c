/* What Quake 3's models and levels share: their numbers, their text, and the scripts that describe surfaces.
 */
#ifndef TW_MESH_QUAKE_H
#define TW_MESH_QUAKE_H

#include "formats/reader.h"
#include "mesh/import.h"

enum { TW_QUAKE_NAME = 64 };

/* Its names start from the game's folder, which is up to this far above the file. */
enum { TW_QUAKE_FOLDERS_ABOVE = 4 };

typedef struct tw_quake_token {
    char text[256];
} tw_quake_token;

/* Reads a brace, a quoted text or a word, past any comments. False at the end. */
bool tw_quake_word(const char **text, tw_quake_token *word);
/* Reads the numbers that a text starts with, and returns how many. */
int tw_quake_numbers(const char *text, float *numbers, int most);

static inline float tw_read_float(tw_reader *reader) {
    const uint32_t bits = tw_read_u32(reader);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Quake has z up, and its models face +x. Ours face +z. */
static inline tw_vec3 tw_from_quake(float x, float y, float z) {
    return tw_v3(y, z, x);
}

tw_vec2 tw_quake_read_uv(tw_reader *reader);
tw_vec3 tw_quake_read_vector(tw_reader *reader);
tw_quake_token tw_quake_read_name(tw_reader *reader);
/* The reader of `count` rows at `offset` of a file. `nouns` is for the error, if they are not all there. */
bool tw_quake_rows(tw_reader file, uint32_t offset, uint64_t count, size_t row_size, const char *nouns,
                   tw_reader *rows, tw_error *error);
/* Adds `count` indices from `rows`, each checked against `vertex_count` and raised by `base`. */
bool tw_quake_add_triangles(tw_import *import, tw_reader rows, uint32_t count, uint32_t vertex_count,
                            uint32_t base);

/* All the .shader files of the folder scripts. Zeroed, it is empty. */
typedef struct tw_quake_scripts {
    tw_buffer text, index;
} tw_quake_scripts;

void tw_quake_scripts_load(tw_quake_scripts *scripts, tw_import *import);
void tw_quake_scripts_free(tw_quake_scripts *scripts);

/* The nearest that one texture comes to the script of that name, or else the picture of that name. `unlit`
 * means that it shines by itself. False for what is never seen, such as fog. */
bool tw_quake_material(const tw_quake_scripts *scripts, tw_import *import, const char *name,
                       tw_material *material);

#endif
