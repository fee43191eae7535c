#include "mesh/model.h"

#include <string.h>

#include "base/array.h"

void *tw_model_add_rows(void *rows, uint32_t *count, size_t *bytes, size_t row_size, uint64_t added,
                        tw_error *error) {
    if (added > TW_MAX_MODEL_TABLE / row_size - *count) {
        tw_fail(error, "it is too large: one of its tables would take more than %d MiB",
                (int)(TW_MAX_MODEL_TABLE >> 20));
        return NULL;
    }
    tw_array array = {.bytes = *bytes};
    memcpy(&array.items, rows, sizeof array.items);
    /* With a row to spare, so that adding none gives an address too. */
    if (!tw_array_reserve(&array, *count + (size_t)added + 1, row_size)) {
        tw_fail(error, "not enough memory to load it");
        return NULL;
    }
    memcpy(rows, &array.items, sizeof array.items);
    *bytes = array.bytes;
    void *first = (char *)array.items + *count * row_size;
    *count += (uint32_t)added;
    return first;
}

bool tw_model_add_text(tw_model_data *model, const char *text, size_t limit, uint32_t *name,
                       tw_error *error) {
    size_t length = 0;
    while (length < limit && text[length] != '\0') {
        length++;
    }
    *name = model->text.count;
    char *kept = TW_MODEL_ADD(model->text, length + 1, error);
    if (kept != NULL) {
        memcpy(kept, text, length);
    }
    return kept != NULL;
}

tw_model_node *tw_model_add_node(tw_model_data *model, const char *name, size_t limit, uint32_t parent,
                                 tw_error *error) {
    tw_model_node *node = TW_MODEL_ADD(model->nodes, 1, error);
    if (node == NULL) {
        return NULL;
    }
    *node = (tw_model_node){.parent = parent, .rest = TW_IDENTITY, .scale = {1, 1, 1}, .turn = {.w = 1}};
    return tw_model_add_text(model, name, limit, &node->name, error) ? node : NULL;
}

bool tw_model_add_vertices(tw_model_data *model, uint64_t count, tw_rows *vertices, tw_error *error) {
    *vertices = (tw_rows){model->points.count, (uint32_t)count};
    return TW_MODEL_ADD(model->points, count, error) != NULL &&
           TW_MODEL_ADD(model->looks, count, error) != NULL;
}

size_t tw_model_bytes(const tw_model_data *model) {
    size_t bytes = 0;
#define COUNT_TABLE(Row, name) bytes += model->name.bytes;
    TW_MODEL_TABLES(COUNT_TABLE)
    for (uint32_t i = 0; i < model->textures.count; i++) {
        bytes += model->textures.rows[i].count * sizeof(uint32_t);
    }
    return bytes;
}

void tw_model_free(tw_model_data *model) {
    for (uint32_t i = 0; i < model->textures.count; i++) {
        tw_model_texture_free(&model->textures.rows[i]);
    }
#define FREE_TABLE(Row, name) tw_free(model->name.rows, model->name.bytes);
    TW_MODEL_TABLES(FREE_TABLE)
    *model = (tw_model_data){0};
}

const tw_clip *tw_model_find_clip(const tw_model_data *model, const char *name) {
    for (uint32_t i = 0; i < model->clips.count; i++) {
        if (name == NULL || strcmp(model->text.rows + model->clips.rows[i].name, name) == 0) {
            return &model->clips.rows[i];
        }
    }
    return NULL;
}

uint32_t tw_model_find_node(const tw_model_data *model, const char *name) {
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        if (strcmp(model->text.rows + model->nodes.rows[i].name, name) == 0) {
            return i;
        }
    }
    return TW_NO_ROW;
}
