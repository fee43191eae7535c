/* What the importers share: finding the files that a model names, and making its textures. */
#ifndef TW_MESH_IMPORT_H
#define TW_MESH_IMPORT_H

#include "mesh/files.h"
#include "mesh/open.h"

typedef struct tw_import {
    const tw_mounts *mounts;
    const char *path;
    tw_model_path folder;
    tw_model_data *model;
    tw_error *error; /* Only the cause. */
    tw_buffer *sources;
    tw_buffer pictures; /* Those asked for so far. */
    int warning_count;
    int folders_above; /* How many may be the root that names start from. */
} tw_import;

/* Looks for a file that the model names: from its folder and those above, and then by its last part alone. */
bool tw_import_find(const tw_import *import, const char *name, tw_model_path *found);
bool tw_import_read(tw_import *import, const char *path, tw_buffer *contents, tw_error *error);
/* Finds a file and reads it as UTF-8 with line feeds. */
bool tw_import_read_text(tw_import *import, const char *name, tw_buffer *text);
/* tw_text_decode_keeping_bytes, for a file that the model can do without: its error becomes a warning. */
bool tw_import_decode_text(tw_import *import, const char *path, const tw_buffer *file, tw_buffer *text);
/* Only the first few are shown. */
void tw_import_warn(tw_import *import, const char *format, ...) TW_PRINTF(2, 3);

/* Each gives a row of the model's textures, or none after a warning. `file` is NULL unless it is embedded. */
uint32_t tw_import_texture(tw_import *import, const char *name, const tw_bytes *file, tw_sampling sampling);
uint32_t tw_import_bitmap(tw_import *import, const tw_bitmap *bitmap, tw_sampling sampling);

/* What a surface looks like without its texture. */
#define TW_BARE_COLOR TW_RGB(0xc8c8c8)

bool tw_import_with_assimp(tw_import *import, const tw_buffer *file);
bool tw_import_md3(tw_import *import, const tw_buffer *file);
/* A .skin file, and the MD3 that it dresses. */
bool tw_import_md3_skin(tw_import *import, const tw_buffer *file);
bool tw_import_bsp(tw_import *import, const tw_buffer *file);

#endif
