/* One import through Assimp: assimp.c has it read the file, and the others make a model of its scene. */
#ifndef TW_MESH_ASSIMP_JOB_H
#define TW_MESH_ASSIMP_JOB_H

#include <assimp/GltfMaterial.h>
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/version.h>

#include "mesh/import.h"
#include "platform/posix/library.h"

/* clang-format off */
#define TW_ASSIMP_FUNCTIONS(F)                                                                             \
    F(aiGetVersionMajor) F(aiGetVersionMinor) F(aiImportFileExWithProperties) F(aiReleaseImport)           \
    F(aiGetErrorString) F(aiCreatePropertyStore) F(aiReleasePropertyStore) F(aiSetImportPropertyFloat)     \
    F(aiAttachLogStream) F(aiDetachLogStream) F(aiDecomposeMatrix) F(aiGetMaterialFloatArray)              \
    F(aiGetMaterialIntegerArray) F(aiGetMaterialString)

typedef struct tw_assimp_api { TW_ASSIMP_FUNCTIONS(TW_LIBRARY_FIELD) } tw_assimp_api;
/* clang-format on */

typedef struct tw_assimp_job {
    tw_import *import;
    tw_assimp_api ai;
    const tw_buffer *file;
    tw_model_path name; /* What Assimp knows the file by. */
    tw_model_path missing;
    tw_error damage;
    bool is_gltf, has_read_another;
    const struct aiScene *scene;
    tw_buffer nodes; /* The aiNode of each of the model's. */
} tw_assimp_job;

bool tw_assimp_convert(tw_assimp_job *work);
/* Part of that, once the model has its nodes. */
bool tw_assimp_add_clip(tw_assimp_job *work, const struct aiAnimation *animation);

#endif
