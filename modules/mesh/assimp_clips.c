/* The animations of Assimp's scene, as clips. */
#include "mesh/assimp_job.h"

/* Gives the keys to fill. A track with no keys, or for a node outside the scene, is left out. */
static tw_key *add_track(tw_assimp_job *work, tw_track track, const struct aiString *node) {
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

static bool add_node_tracks(tw_assimp_job *work, const struct aiAnimation *animation,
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

static bool add_shape_tracks(tw_assimp_job *work, const struct aiAnimation *animation,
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

bool tw_assimp_add_clip(tw_assimp_job *work, const struct aiAnimation *animation) {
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
    const tw_model_path name = animation->mName.length > 0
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
