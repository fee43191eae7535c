/* OBJ, glTF and 3DS, through Assimp. It is loaded when it is first needed, so that a program starts quickly,
 * and starts without it. It sees no file but through the import. */
#include <stdatomic.h>
#include <stdlib.h>

#include <assimp/GltfMaterial.h>
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/version.h>

#include <tickwell/memory.h>

#include "base/text.h"
#include "formats/format.h"
#include "formats/reader.h"
#include "mesh/import.h"
#include "platform/posix/library.h"

/* clang-format off */
#define FUNCTIONS(F)                                                                                  \
    F(aiGetVersionMajor) F(aiGetVersionMinor) F(aiImportFileExWithProperties) F(aiReleaseImport)      \
    F(aiGetErrorString) F(aiCreatePropertyStore) F(aiReleasePropertyStore) F(aiSetImportPropertyFloat) \
    F(aiAttachLogStream) F(aiDetachLogStream) F(aiDecomposeMatrix) F(aiGetMaterialFloatArray)         \
    F(aiGetMaterialIntegerArray) F(aiGetMaterialString)

typedef struct assimp_api { FUNCTIONS(TW_LIBRARY_FIELD) } assimp_api;
/* clang-format on */

#define CREASE_DEGREES 60.0f
#define GL_NEAREST_FILTER 9728

typedef struct job {
    tw_import *import;
    assimp_api ai;
    const tw_buffer *file;
    tw_path name; /* What Assimp knows the file by. */
    tw_path missing;
    tw_error damage;
    bool is_gltf, has_read_another;
    const struct aiScene *scene;
    tw_buffer nodes; /* The aiNode of each of the model's. */
} job;

static bool load_assimp(assimp_api *ai, tw_error *error) {
    const char *named = getenv("TICKWELL_ASSIMP");
    const char *library = named != NULL && named[0] != '\0' ? named : TW_ASSIMP_LIBRARY;
    tw_error cause;
    if (!TW_LIBRARY_LOAD(library, FUNCTIONS, ai, &cause)) {
        return tw_fail(
            error,
            "reading it needs Assimp, which is absent. Install version %d.%d (libassimp%d on Debian), "
            "or name its library in TICKWELL_ASSIMP (%s)",
            TW_ASSIMP_MAJOR, TW_ASSIMP_MINOR, TW_ASSIMP_MAJOR, cause.message);
    }
    /* Its structs change from one minor version to the next. */
    return (ai->aiGetVersionMajor() == TW_ASSIMP_MAJOR && ai->aiGetVersionMinor() == TW_ASSIMP_MINOR) ||
           tw_fail(error, "this program was built for Assimp %d.%d, and %s is %u.%u; build it again",
                   TW_ASSIMP_MAJOR, TW_ASSIMP_MINOR, library, ai->aiGetVersionMajor(),
                   ai->aiGetVersionMinor());
}

typedef struct open_file {
    struct aiFile calls;
    tw_buffer contents;
    size_t position;
} open_file;

static size_t read_items(struct aiFile *calls, char *to, size_t size, size_t count) {
    open_file *file = (open_file *)calls;
    const size_t left = size > 0 ? (file->contents.size - file->position) / size : 0;
    count = count < left ? count : left;
    if (count > 0) {
        memcpy(to, file->contents.bytes + file->position, count * size);
    }
    file->position += count * size;
    return count;
}

static size_t tell_position(struct aiFile *calls) {
    return ((open_file *)calls)->position;
}

static size_t tell_size(struct aiFile *calls) {
    return ((open_file *)calls)->contents.size;
}

static enum aiReturn seek(struct aiFile *calls, size_t offset, enum aiOrigin origin) {
    offset += origin == aiOrigin_CUR ? tell_position(calls) : origin == aiOrigin_END ? tell_size(calls) : 0;
    if (offset > tell_size(calls)) {
        return aiReturn_FAILURE;
    }
    ((open_file *)calls)->position = offset;
    return aiReturn_SUCCESS;
}

static void close_file(struct aiFileIO *io, struct aiFile *calls) {
    (void)io;
    tw_buffer_free(&((open_file *)calls)->contents);
    tw_free(calls, sizeof(open_file));
}

static struct aiFile *open_named(struct aiFileIO *io, const char *name, const char *mode) {
    job *work = (job *)(void *)io->UserData;
    const bool is_model = strcmp(name, work->name.text) == 0;
    tw_buffer other = {0};
    tw_path path;
    if (!is_model && !(tw_import_find(work->import, name, &path) &&
                       tw_import_read(work->import, path.text, &other, NULL))) {
        work->missing = work->missing.text[0] != '\0' ? work->missing : tw_path_print("%s", name);
        return NULL;
    }
    work->has_read_another |= !is_model;
    const tw_buffer *source = is_model ? work->file : &other;
    const bool is_text = tw_name_ends(work->name.text, ".obj") || (is_model && tw_name_ends(name, ".gltf"));
    open_file *file = mode[0] == 'r' ? tw_alloc(sizeof *file) : NULL;
    if (file != NULL) {
        file->calls = (struct aiFile){
            .ReadProc = read_items, .TellProc = tell_position, .FileSizeProc = tell_size, .SeekProc = seek};
        /* Assimp drops a last line that has no end. */
        if (!(is_text ? tw_text_normalize(source->bytes, source->size, &file->contents) &&
                            tw_buffer_append(&file->contents, "\n", 1)
                      : tw_buffer_append(&file->contents, source->bytes, source->size))) {
            close_file(io, &file->calls);
            file = NULL;
        }
    }
    tw_buffer_free(&other);
    return (struct aiFile *)file;
}

/* Assimp drops or bends a triangle with a bad index, and says so only in its log. */
static void read_log(const char *line, char *user) {
    job *work = (job *)(void *)user;
    if (strstr(line, "out-of-range indices") != NULL || strstr(line, "index overflow") != NULL) {
        tw_fail(&work->damage, "a triangle names a vertex that the file does not have");
    }
}

static bool check_header(const job *work) {
    const char *format = work->import->model->format;
    tw_reader header = {work->file->bytes, work->file->size};
    const bool is_3ds = strcmp(format, "3ds") == 0;
    if (!is_3ds && strcmp(format, "glb") != 0) {
        return true;
    }
    if (!tw_reader_has(&header, 0, is_3ds ? "MM" : "glTF")) {
        return tw_fail(work->import->error, "not a %s file: it does not start as one",
                       is_3ds ? "3DS" : "GLB");
    }
    tw_read_bytes(&header, is_3ds ? 2 : 8);
    const uint32_t size = tw_read_u32(&header);
    return (!header.overrun && size <= work->file->size) ||
           tw_fail_truncated(work->import->error, "its data");
}

static bool read_scene(job *work) {
    const assimp_api *ai = &work->ai;
    /* The validation shields Assimp's own later steps. Joining would merge a glTF's vertices that differ only
     * in their bones. */
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                           (work->is_gltf ? 0
                                          : aiProcess_TransformUVCoords | aiProcess_GenSmoothNormals |
                                                aiProcess_JoinIdenticalVertices);
    struct aiFileIO io = {open_named, close_file, (char *)work};
    const struct aiLogStream log = {read_log, (char *)work};
    struct aiPropertyStore *settings = ai->aiCreatePropertyStore();
    ai->aiSetImportPropertyFloat(settings, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, CREASE_DEGREES);
    ai->aiAttachLogStream(&log);
    work->scene = ai->aiImportFileExWithProperties(work->name.text, steps, &io, settings);
    ai->aiDetachLogStream(&log);
    ai->aiReleasePropertyStore(settings);
    const bool lacks_a_file = work->missing.text[0] != '\0';
    if (work->damage.message[0] != '\0') {
        return tw_fail(work->import->error, "%s", work->damage.message);
    }
    if (work->scene == NULL && lacks_a_file && work->is_gltf) {
        return tw_fail(work->import->error, "its buffer \"%s\" is not beside it", work->missing.text);
    }
    if (work->scene == NULL) {
        const char *cause = ai->aiGetErrorString();
        return tw_fail(work->import->error, "it is damaged, or not supported; Assimp says: %.*s",
                       (int)strcspn(cause, "\n"), cause);
    }
    if (lacks_a_file && !work->has_read_another) {
        tw_import_warn(work->import, "materials %s: not found; drawing without them", work->missing.text);
    }
    return true;
}

/* Each leaves the value alone if the material has none. A key is three arguments. */
static void get_floats(const job *work, const struct aiMaterial *from, const char *key, unsigned type,
                       unsigned index, float *values, unsigned count) {
    work->ai.aiGetMaterialFloatArray(from, key, type, index, values, &count);
}

static int get_int(const job *work, const struct aiMaterial *from, const char *key, unsigned type,
                   unsigned index) {
    int value = 0;
    work->ai.aiGetMaterialIntegerArray(from, key, type, index, &value, &(unsigned){1});
    return value;
}

static tw_tiling wrap_of(int mode) {
    return mode == aiTextureMapMode_Mirror ? TW_TILING_MIRROR
           : mode == aiTextureMapMode_Wrap ? TW_TILING_REPEAT
                                           : TW_TILING_CLAMP;
}

static uint32_t add_texture(job *work, const struct aiMaterial *from) {
    struct aiString name = {0};
    if (work->ai.aiGetMaterialString(from, AI_MATKEY_TEXTURE_DIFFUSE(0), &name) != aiReturn_SUCCESS ||
        name.length == 0) {
        return TW_NO_ROW;
    }
    const tw_sampling sampling = {
        wrap_of(get_int(work, from, AI_MATKEY_MAPPINGMODE_U_DIFFUSE(0))),
        wrap_of(get_int(work, from, AI_MATKEY_MAPPINGMODE_V_DIFFUSE(0))),
        get_int(work, from, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(aiTextureType_DIFFUSE, 0)) == GL_NEAREST_FILTER};
    uint64_t index = 0;
    if (name.data[0] == '*' && tw_text_to_count(name.data + 1, &index) && index < work->scene->mNumTextures &&
        work->scene->mTextures[index]->mHeight == 0) {
        const struct aiTexture *embedded = work->scene->mTextures[index];
        const tw_bytes file = {(const uint8_t *)embedded->pcData,
                               embedded->pcData != NULL ? embedded->mWidth : 0};
        return tw_import_texture(work->import, name.data, &file, sampling);
    }
    return tw_import_texture(work->import, name.data, NULL, sampling);
}

static uint8_t byte_of(float value) {
    return (uint8_t)(tw_clamp(value, 0, 1) * 255 + 0.5f);
}

/* glTF's colours are linear, and the engine's are not. */
static tw_color color_of(const job *work, const float rgba[4]) {
    const float power = work->is_gltf ? 1 / 2.2f : 1;
    return TW_RGBA(byte_of(tw_pow(rgba[0], power)), byte_of(tw_pow(rgba[1], power)),
                   byte_of(tw_pow(rgba[2], power)), byte_of(rgba[3]));
}

static tw_material material_of(job *work, const struct aiMaterial *from) {
    float rgba[4] = {0.8f, 0.8f, 0.8f, 1};
    float cutoff = 0.5f;
    get_floats(work, from, AI_MATKEY_COLOR_DIFFUSE, rgba, 4);
    get_floats(work, from, AI_MATKEY_OPACITY, rgba + 3, 1);
    get_floats(work, from, AI_MATKEY_GLTF_ALPHACUTOFF, &cutoff, 1);
    tw_material material = {add_texture(work, from), color_of(work, rgba), .cutoff = byte_of(cutoff)};
    if (work->is_gltf) {
        struct aiString mode = {0};
        work->ai.aiGetMaterialString(from, AI_MATKEY_GLTF_ALPHAMODE, &mode);
        material.finish = strcmp(mode.data, "BLEND") == 0  ? TW_FINISH_BLEND
                          : strcmp(mode.data, "MASK") == 0 ? TW_FINISH_CUTOUT
                                                           : TW_FINISH_OPAQUE;
        material.one_sided = (get_int(work, from, AI_MATKEY_TWOSIDED) & 255) == 0;
        material.unlit = get_int(work, from, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit;
        return material;
    }
    struct aiString name = {0};
    work->ai.aiGetMaterialString(from, AI_MATKEY_NAME, &name);
    if (strcmp(name.data, "%%%DEFAULT") == 0 || strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0) {
        material.color = TW_BARE_COLOR;
    }
    /* In the older formats a texture replaces the colour, and exporters write zero for "not transparent". */
    material.color.a = material.color.a != 0 ? material.color.a : 255;
    if (material.texture != TW_NO_ROW) {
        material.color = TW_RGBA(255, 255, 255, material.color.a);
        material.finish = work->import->model->textures.rows[material.texture].has_holes ? TW_FINISH_CUTOUT
                                                                                         : TW_FINISH_OPAQUE;
    }
    material.finish = material.color.a < 255 ? TW_FINISH_BLEND : material.finish;
    return material;
}

static tw_vec3 vector_of(struct aiVector3D v) {
    return tw_v3(v.x, v.y, v.z);
}

static tw_affine affine_of(const struct aiMatrix4x4 *m) {
    return (tw_affine){
        {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
}

static const struct aiNode *source_of(const job *work, uint32_t node) {
    return ((const struct aiNode *const *)(const void *)work->nodes.bytes)[node];
}

static bool add_node(job *work, const struct aiNode *from, uint32_t parent) {
    tw_model_node *node = tw_model_add_node(work->import->model, from->mName.data, sizeof from->mName.data,
                                            parent, work->import->error);
    if (node == NULL || !tw_buffer_append(&work->nodes, &from, sizeof(struct aiNode *))) {
        return false;
    }
    struct aiVector3D scale, position;
    struct aiQuaternion turn;
    work->ai.aiDecomposeMatrix(&from->mTransformation, &scale, &turn, &position);
    node->rest = affine_of(&from->mTransformation);
    node->position = vector_of(position);
    node->scale = vector_of(scale);
    node->turn = (tw_quaternion){turn.x, turn.y, turn.z, turn.w};
    return true;
}

/* The table is its own queue, so a deep tree needs no deep stack. */
static bool add_nodes(job *work) {
    bool ok = work->scene->mRootNode == NULL || add_node(work, work->scene->mRootNode, TW_NO_ROW);
    for (uint32_t parent = 0; ok && parent < work->import->model->nodes.count; parent++) {
        for (unsigned i = 0; ok && i < source_of(work, parent)->mNumChildren; i++) {
            ok = add_node(work, source_of(work, parent)->mChildren[i], parent);
        }
    }
    return ok;
}

static void copy_points(tw_point *to, const struct aiVector3D *positions, const struct aiVector3D *normals,
                        unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        to[i] = (tw_point){vector_of(positions[i]), normals != NULL ? vector_of(normals[i]) : tw_v3(0, 0, 0)};
    }
}

/* Recovers glTF's own transform from Assimp's, which turns about the middle with v pointing up. */
static tw_affine uv_map_of(const job *work, const struct aiMaterial *material) {
    float given[5] = {0, 0, 1, 1, 0};
    if (work->is_gltf) {
        get_floats(work, material, AI_MATKEY_UVTRANSFORM_DIFFUSE(0), given, TW_COUNT(given));
    }
    const tw_vec2 scale = {given[2], given[3]};
    const float cosine = tw_cos(given[4]), sine = -tw_sin(given[4]);
    return (tw_affine){{cosine * scale.x, -sine * scale.x},
                       {sine * scale.y, cosine * scale.y},
                       .origin = {given[0] - scale.x * (1 - cosine + sine) / 2,
                                  scale.y * (sine + cosine - 3) / 2 + 1 - given[1]}};
}

static bool add_vertices(job *work, const struct aiMesh *mesh, tw_part *part) {
    tw_model_data *model = work->import->model;
    if (mesh->mMaterialIndex >= work->scene->mNumMaterials) {
        return tw_fail(work->import->error, "a mesh names material %u, of only %u", mesh->mMaterialIndex,
                       work->scene->mNumMaterials);
    }
    if (!tw_model_add_vertices(model, mesh->mNumVertices, &part->vertices, work->import->error)) {
        return false;
    }
    copy_points(model->points.rows + part->vertices.first, mesh->mVertices, mesh->mNormals,
                mesh->mNumVertices);
    const struct aiMaterial *material = work->scene->mMaterials[mesh->mMaterialIndex];
    const unsigned set = (unsigned)get_int(work, material, AI_MATKEY_UVWSRC_DIFFUSE(0));
    const tw_affine uv_map = uv_map_of(work, material);
    const struct aiVector3D *uvs = mesh->mTextureCoords[set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? set : 0];
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        const struct aiColor4D *c = mesh->mColors[0] != NULL ? &mesh->mColors[0][i] : NULL;
        const tw_vec3 uv =
            tw_affine_point(&uv_map, uvs != NULL ? tw_v3(uvs[i].x, 1 - uvs[i].y, 0) : tw_v3(0, 0, 0));
        /* Assimp leaves the alpha of a colour that has none at zero. */
        model->coats.rows[part->vertices.first + i] = (tw_coat){
            .uv = {uv.x, uv.y},
            .color = c != NULL ? color_of(work, (float[]){c->r, c->g, c->b, c->a > 0 ? c->a : 1}) : TW_WHITE};
    }
    part->first_shape_point = model->shape_points.count;
    part->shape_count = mesh->mNumAnimMeshes;
    for (unsigned i = 0; i < mesh->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *shape = mesh->mAnimMeshes[i];
        const bool fits = shape->mNumVertices == mesh->mNumVertices;
        tw_point *points = TW_MODEL_ADD(model->shape_points, mesh->mNumVertices, work->import->error);
        if (points == NULL) {
            return false;
        }
        copy_points(points, fits && shape->mVertices != NULL ? shape->mVertices : mesh->mVertices,
                    fits ? shape->mNormals : NULL, mesh->mNumVertices);
    }
    return true;
}

/* Keeps the strongest, first. */
static void add_weight(tw_influence *influence, uint16_t bone, float weight) {
    for (int k = 0; k < TW_BONES_PER_VERTEX; k++) {
        if (weight > influence->weights[k]) {
            const tw_influence before = *influence;
            influence->bones[k] = bone;
            influence->weights[k] = weight;
            bone = before.bones[k];
            weight = before.weights[k];
        }
    }
}

static bool add_bones(job *work, const struct aiMesh *mesh, tw_part *part) {
    tw_model_data *model = work->import->model;
    tw_error *error = work->import->error;
    part->bones = (tw_rows){model->bones.count, mesh->mNumBones};
    part->first_influence = model->influences.count;
    tw_bone *bones = TW_MODEL_ADD(model->bones, mesh->mNumBones, error);
    tw_influence *influences = TW_MODEL_ADD(model->influences, mesh->mNumVertices, error);
    if (bones == NULL || influences == NULL || mesh->mNumBones > UINT16_MAX) {
        return tw_fail(error, "a skin of %u bones is too large", mesh->mNumBones);
    }
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        bones[i] = (tw_bone){tw_model_find_node(model, bone->mName.data), affine_of(&bone->mOffsetMatrix)};
        if (bones[i].node == TW_NO_ROW) {
            return tw_fail(error, "its bone \"%.100s\" is not in the scene", bone->mName.data);
        }
        for (unsigned k = 0; k < bone->mNumWeights; k++) {
            if (bone->mWeights[k].mVertexId >= mesh->mNumVertices) {
                return tw_fail(error, "a bone names vertex %u, of only %u", bone->mWeights[k].mVertexId,
                               mesh->mNumVertices);
            }
            add_weight(&influences[bone->mWeights[k].mVertexId], (uint16_t)i, bone->mWeights[k].mWeight);
        }
    }
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        float *weights = influences[i].weights;
        const float sum = weights[0] + weights[1] + weights[2] + weights[3];
        for (int k = 0; k < TW_BONES_PER_VERTEX && sum > 0; k++) {
            weights[k] /= sum;
        }
    }
    return true;
}

/* Lines and points are left out. */
static bool add_mesh(job *work, const struct aiMesh *mesh, tw_part *part) {
    tw_model_data *model = work->import->model;
    *part = (tw_part){.indices.first = model->indices.count, .material = mesh->mMaterialIndex};
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        if (mesh->mFaces[i].mNumIndices == 3) {
            uint32_t *corners = TW_MODEL_ADD(model->indices, 3, work->import->error);
            if (corners == NULL) {
                return false;
            }
            memcpy(corners, mesh->mFaces[i].mIndices, 3 * sizeof *corners);
            part->indices.count += 3;
        }
    }
    return part->indices.count == 0 || mesh->mVertices == NULL ||
           (add_vertices(work, mesh, part) && (mesh->mNumBones == 0 || add_bones(work, mesh, part)));
}

/* A mesh has a part for each node that shows it. */
static bool add_parts(job *work) {
    tw_model_data *model = work->import->model;
    const struct aiScene *scene = work->scene;
    const size_t bytes = ((size_t)scene->mNumMeshes + 1) * sizeof(tw_part);
    tw_part *meshes = tw_alloc(bytes);
    bool ok = meshes != NULL;
    for (unsigned i = 0; ok && i < scene->mNumMeshes; i++) {
        ok = add_mesh(work, scene->mMeshes[i], &meshes[i]);
    }
    for (uint32_t node = 0; ok && node < model->nodes.count; node++) {
        for (unsigned i = 0; ok && i < source_of(work, node)->mNumMeshes; i++) {
            const unsigned mesh = source_of(work, node)->mMeshes[i];
            tw_part *part = TW_MODEL_ADD(model->parts, 1, work->import->error);
            ok = part != NULL &&
                 (mesh < scene->mNumMeshes ||
                  tw_fail(work->import->error, "a node names mesh %u, of only %u", mesh, scene->mNumMeshes));
            if (ok) {
                *part = meshes[mesh];
                part->node = node;
            }
        }
    }
    tw_free(meshes, bytes);
    return ok;
}

/* Gives the keys to fill. A track with no keys, or for a node outside the scene, is left out. */
static tw_key *add_track(job *work, tw_track track, const struct aiString *node) {
    tw_model_data *model = work->import->model;
    track.node = tw_model_find_node(model, node->data);
    track.keys.first = model->keys.count;
    if (track.node != TW_NO_ROW && track.keys.count > 0) {
        tw_track *added = TW_MODEL_ADD(model->tracks, 1, work->import->error);
        if (added == NULL) {
            return NULL;
        }
        *added = track;
    }
    return TW_MODEL_ADD(model->keys, track.keys.count, work->import->error);
}

static float seconds_of(double ticks, const struct aiAnimation *animation) {
    const double seconds =
        ticks / (animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : TW_USUAL_FRAME_RATE);
    return seconds > -1e9 && seconds < 1e9 ? (float)seconds : 1e9f;
}

static bool add_node_tracks(job *work, const struct aiAnimation *animation,
                            const struct aiNodeAnim *channel) {
    const unsigned counts[] = {[TW_TRACK_POSITION] = channel->mNumPositionKeys,
                               [TW_TRACK_TURN] = channel->mNumRotationKeys,
                               [TW_TRACK_SCALE] = channel->mNumScalingKeys};
    for (int kind = 0; kind < TW_COUNT(counts); kind++) {
        tw_key *keys =
            add_track(work, (tw_track){(tw_track_kind)kind, .keys.count = counts[kind]}, &channel->mNodeName);
        if (keys == NULL) {
            return false;
        }
        for (unsigned i = 0; i < counts[kind]; i++) {
            if (kind == TW_TRACK_TURN) {
                const struct aiQuatKey *key = &channel->mRotationKeys[i];
                keys[i] = (tw_key){seconds_of(key->mTime, animation),
                                   {key->mValue.x, key->mValue.y, key->mValue.z, key->mValue.w}};
            } else {
                const struct aiVectorKey *key =
                    kind == TW_TRACK_SCALE ? &channel->mScalingKeys[i] : &channel->mPositionKeys[i];
                keys[i] = (tw_key){seconds_of(key->mTime, animation),
                                   {key->mValue.x, key->mValue.y, key->mValue.z}};
            }
        }
    }
    return true;
}

static bool add_shape_tracks(job *work, const struct aiAnimation *animation,
                             const struct aiMeshMorphAnim *channel) {
    for (unsigned k = 0; channel->mNumKeys > 0 && k < channel->mKeys->mNumValuesAndWeights; k++) {
        const tw_track track = {TW_TRACK_WEIGHT, .shape = channel->mKeys->mValues[k],
                                .keys.count = channel->mNumKeys};
        tw_key *keys = add_track(work, track, &channel->mName);
        if (keys == NULL) {
            return false;
        }
        for (unsigned i = 0; i < channel->mNumKeys; i++) {
            const struct aiMeshMorphKey *key = &channel->mKeys[i];
            keys[i] = (tw_key){seconds_of(key->mTime, animation),
                               {k < key->mNumValuesAndWeights ? (float)key->mWeights[k] : 0}};
        }
    }
    return true;
}

static bool add_clip(job *work, const struct aiAnimation *animation) {
    tw_model_data *model = work->import->model;
    const uint32_t first = model->tracks.count;
    bool ok = true;
    for (unsigned i = 0; ok && i < animation->mNumChannels; i++) {
        ok = add_node_tracks(work, animation, animation->mChannels[i]);
    }
    for (unsigned i = 0; ok && i < animation->mNumMorphMeshChannels; i++) {
        ok = add_shape_tracks(work, animation, animation->mMorphMeshChannels[i]);
    }
    /* So that each can be asked for. */
    const tw_path name = animation->mName.length > 0
                             ? tw_path_print("%s", animation->mName.data)
                             : tw_path_print("%lu", (unsigned long)model->clips.count);
    tw_clip *clip = ok ? TW_MODEL_ADD(model->clips, 1, work->import->error) : NULL;
    if (clip == NULL) {
        return false;
    }
    const float seconds = tw_max(seconds_of(animation->mDuration, animation), 0);
    *clip = (tw_clip){0, {first, model->tracks.count - first}, seconds, seconds, TW_USUAL_FRAME_RATE};
    return tw_model_add_text(model, name.text, SIZE_MAX, &clip->name, work->import->error);
}

static bool convert_scene(job *work) {
    const struct aiScene *scene = work->scene;
    tw_fail(work->import->error, "not enough memory to load it");
    tw_material *materials =
        TW_MODEL_ADD(work->import->model->materials, scene->mNumMaterials, work->import->error);
    bool ok = materials != NULL && add_nodes(work) && add_parts(work);
    for (unsigned i = 0; ok && i < scene->mNumMaterials; i++) {
        materials[i] = material_of(work, scene->mMaterials[i]);
    }
    for (unsigned i = 0; ok && i < scene->mNumAnimations; i++) {
        ok = add_clip(work, scene->mAnimations[i]);
    }
    return ok;
}

bool tw_import_with_assimp(tw_import *import, const tw_buffer *file) {
    /* Assimp's log and last error are global, so loading threads take turns. */
    static atomic_flag is_busy = ATOMIC_FLAG_INIT;
    const char *format = import->model->format;
    job work = {import, .file = file, .is_gltf = format[0] == 'g',
                .name = tw_path_print("%s.%s", tw_path_stem(tw_path_name(import->path)).text, format)};
    if (!load_assimp(&work.ai, import->error) || !check_header(&work)) {
        return false;
    }
    while (atomic_flag_test_and_set(&is_busy)) {
        tw_os_sleep_until(tw_os_now() + 1000000);
    }
    const bool is_read = read_scene(&work);
    atomic_flag_clear(&is_busy);
    const bool ok = is_read && convert_scene(&work);
    work.ai.aiReleaseImport(work.scene);
    tw_buffer_free(&work.nodes);
    return ok;
}
