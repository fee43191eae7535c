/* Maps from one space to another, and turns as quaternions. */
#ifndef TW_MESH_AFFINE_H
#define TW_MESH_AFFINE_H

#include <tickwell/mesh.h>

/* Where the three axes and the origin go. */
typedef struct tw_affine {
    tw_vec3 x, y, z, origin;
} tw_affine;

typedef struct tw_quaternion {
    float x, y, z, w;
} tw_quaternion;

#define TW_IDENTITY ((tw_affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline tw_vec3 tw_affine_vector(const tw_affine *map, tw_vec3 v) {
    return (tw_vec3){map->x.x * v.x + map->y.x * v.y + map->z.x * v.z,
                     map->x.y * v.x + map->y.y * v.y + map->z.y * v.z,
                     map->x.z * v.x + map->y.z * v.y + map->z.z * v.z};
}

static inline tw_vec3 tw_affine_point(const tw_affine *map, tw_vec3 point) {
    return tw_vec3_add(tw_affine_vector(map, point), map->origin);
}

static inline tw_vec3 tw_vec3_min(tw_vec3 a, tw_vec3 b) {
    return tw_v3(tw_min(a.x, b.x), tw_min(a.y, b.y), tw_min(a.z, b.z));
}

static inline tw_vec3 tw_vec3_max(tw_vec3 a, tw_vec3 b) {
    return tw_v3(tw_max(a.x, b.x), tw_max(a.y, b.y), tw_max(a.z, b.z));
}

static inline bool tw_vec3_is_zero(tw_vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

/* `inner` first, then `outer`. */
tw_affine tw_affine_join(const tw_affine *outer, const tw_affine *inner);
/* Scales, turns and then moves. */
tw_affine tw_affine_of(tw_vec3 position, tw_quaternion turn, tw_vec3 scale);
bool tw_affine_mirrors(const tw_affine *map);
/* The map for normals, which leaves them of any length. */
tw_affine tw_affine_for_normals(const tw_affine *map);

/* `angles` is as tw_model_desc's `rotation`. */
tw_quaternion tw_quaternion_of_angles(tw_vec3 angles);
/* The axes must be of unit length and at right angles. */
tw_quaternion tw_quaternion_of_axes(const tw_affine *map);
/* At an even speed, the short way round. */
tw_quaternion tw_quaternion_blend(tw_quaternion from, tw_quaternion to, float t);

#endif
