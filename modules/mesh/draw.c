/* tw_begin_3d and tw_draw_model. */
#include <string.h>

#include <tickwell/internal/warnings.h>

#include "base/hash.h"
#include "draw/context.h"
#include "mesh/draw_item.h"
#include "mesh/stored.h"

enum { MOST_PARENTS = 1024, MOST_WARNINGS = 32 };

/* A sheet as a texture. */
typedef struct sheet_texture {
    tw_model_texture texture;
    uint32_t sheet, revision;
    struct sheet_texture *next;
} sheet_texture;

typedef struct mesh_state {
    tw_scenery scenery;
    sheet_texture *wrappings;
    uint64_t warned[MOST_WARNINGS];
    int warning_count;
} mesh_state;

/* Of those whose sheet has left memory, or of all. */
static void drop_wrappings(mesh_state *state, const tw_draw_list *list) {
    for (sheet_texture **link = &state->wrappings; *link != NULL;) {
        sheet_texture *next = *link;
        if (list != NULL && tw_draw_list_keeps(list, next->sheet)) {
            link = &next->next;
        } else {
            *link = next->next;
            tw_model_texture_free(&next->texture);
            tw_free(next, sizeof *next);
        }
    }
}

static void release(void *state) {
    drop_wrappings(state, NULL);
    tw_scenery_free(&((mesh_state *)state)->scenery);
}

static void begin_frame(tw_gfx *gfx, void *state) {
    drop_wrappings(state, &gfx->list);
    tw_scenery_clear(&((mesh_state *)state)->scenery);
}

static void end_pass(tw_gfx *gfx, void *state) {
    (void)gfx;
    tw_scenery_close(&((mesh_state *)state)->scenery);
}

static const tw_draw_module MODULE = {.gl = &tw_mesh_gl,
                                      .soft = &tw_mesh_soft,
                                      .state_size = sizeof(mesh_state),
                                      .release = release,
                                      .begin_frame = begin_frame,
                                      .end_pass = end_pass};

const tw_scenery *tw_scenery_of(const tw_draw_list *list) {
    return &((const mesh_state *)tw_module_state(list, &MODULE))->scenery;
}

void tw_begin_3d(tw_gfx *gfx, const tw_view_3d_desc *view) {
    mesh_state *state = tw_module_join(gfx, &MODULE);
    if (state == NULL || !tw_scenery_open(&state->scenery, view != NULL ? view : &TW_VIEW_3D())) {
        gfx->list.failed = true;
        return;
    }
    size_t *item = tw_module_append(gfx, &MODULE, sizeof *item);
    if (item != NULL) {
        *item = state->scenery.view_count - 1;
    }
}

static void warn_once(mesh_state *state, const char *path, const char *noun, const char *name) {
    const uint64_t key = tw_hash(name, strlen(name), tw_id_of(path));
    for (int i = 0; i < state->warning_count; i++) {
        if (state->warned[i] == key) {
            return;
        }
    }
    if (state->warning_count < MOST_WARNINGS) {
        state->warned[state->warning_count++] = key;
        tw_warn("%s: it has no %s \"%s\"; `tickwell asset info` lists them", path, noun, name);
    }
}

static const tw_model_texture *texture_named(tw_gfx *gfx, mesh_state *state, const char *path) {
    const tw_sheet sheet = path != NULL ? tw_sheet_named(gfx, path) : (tw_sheet){0};
    const tw_sheet_data *data = tw_draw_list_find_sheet(gfx, sheet);
    if (data == NULL || data->bitmap.pixels == NULL) {
        return NULL;
    }
    sheet_texture **link = &state->wrappings;
    while (*link != NULL && (*link)->sheet != sheet.index) {
        link = &(*link)->next;
    }
    sheet_texture *found = *link = *link != NULL ? *link : tw_alloc(sizeof *found);
    const tw_sampling sampling = {.nearest = !tw_draw_list_smooths(&gfx->list, data)};
    if (found == NULL || (found->revision != data->revision &&
                          !tw_model_texture_fill(&found->texture, &data->bitmap, sampling))) {
        gfx->list.failed = true;
        return NULL;
    }
    found->sheet = sheet.index;
    found->revision = data->revision;
    return &found->texture;
}

/* Sets the scenery's pose. NULL if there is no such model. */
static const tw_model_data *strike_pose(tw_gfx *gfx, mesh_state *state, const tw_model_desc *model) {
    const tw_model_data *data = gfx->sim != NULL ? tw_store_model(tw_store_of(gfx->sim), model->path) : NULL;
    if (data == NULL) {
        return NULL;
    }
    const tw_clip *clip = tw_model_find_clip(data, model->animation);
    if (clip == NULL && model->animation != NULL) {
        warn_once(state, model->path, "animation", model->animation);
    }
    if (!tw_pose_set(&state->scenery.pose, data, clip, tw_clip_time(clip, model->time, model->once))) {
        gfx->list.failed = true;
        return NULL;
    }
    return data;
}

static tw_affine own_place(const tw_model_desc *model) {
    TW_EXPECT_MADE_BY(model, TW_MODEL);
    return tw_affine_of(model->position, tw_quaternion_of_angles(model->rotation), model->scale);
}

static tw_affine place_in_world(tw_gfx *gfx, mesh_state *state, const tw_model_desc *model) {
    tw_affine place = own_place(model);
    for (int depth = 0; model->parent != NULL && depth < MOST_PARENTS; depth++, model = model->parent) {
        const tw_model_data *parent = model->joint != NULL ? strike_pose(gfx, state, model->parent) : NULL;
        const uint32_t node = parent != NULL ? tw_model_find_node(parent, model->joint) : TW_NO_ROW;
        if (node != TW_NO_ROW) {
            place = tw_affine_join(tw_pose_node(&state->scenery.pose, node), &place);
        } else if (parent != NULL) {
            warn_once(state, model->parent->path, "joint", model->joint);
        }
        const tw_affine above = own_place(model->parent);
        place = tw_affine_join(&above, &place);
    }
    if (model->parent != NULL) {
        TW_WARN_ONCE("%s: it has more than %d parents, or is its own; the further ones are ignored",
                     model->path, MOST_PARENTS);
    }
    return place;
}

void tw_draw_model(tw_gfx *gfx, const tw_model_desc *model) {
    mesh_state *state = tw_module_join(gfx, &MODULE);
    const bool has_view = state != NULL && state->scenery.is_open;
    TW_ASSERT(has_view || gfx->list.failed, "call tw_begin_3d first, in the same `draw`");
    if (!has_view) {
        return;
    }
    const tw_affine place = place_in_world(gfx, state, model);
    if (strike_pose(gfx, state, model) != NULL &&
        !tw_scenery_add(&state->scenery, &place, model->tint, model->unlit,
                        texture_named(gfx, state, model->texture))) {
        gfx->list.failed = true;
    }
}
