#include "mesh/affine.h"

tw_affine tw_affine_join(const tw_affine *outer, const tw_affine *inner) {
    return (tw_affine){tw_affine_vector(outer, inner->x), tw_affine_vector(outer, inner->y),
                       tw_affine_vector(outer, inner->z), tw_affine_point(outer, inner->origin)};
}

static float dot(tw_quaternion a, tw_quaternion b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

tw_affine tw_affine_of(tw_vec3 position, tw_quaternion turn, tw_vec3 scale) {
    /* Dividing here makes a quaternion of any length do. */
    const float k = dot(turn, turn) > 0 ? 2 / dot(turn, turn) : 0;
    const float x = turn.x, y = turn.y, z = turn.z, w = turn.w;
    return (tw_affine){
        tw_vec3_scale(tw_v3(1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)), scale.x),
        tw_vec3_scale(tw_v3(k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)), scale.y),
        tw_vec3_scale(tw_v3(k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)), scale.z),
        position};
}

bool tw_affine_mirrors(const tw_affine *map) {
    return tw_vec3_dot(tw_vec3_cross(map->x, map->y), map->z) < 0;
}

tw_affine tw_affine_for_normals(const tw_affine *map) {
    /* Near unit length, so that the normals of a tiny or a huge model can still be squared. */
    const float size =
        tw_vec3_dot(map->x, map->x) + tw_vec3_dot(map->y, map->y) + tw_vec3_dot(map->z, map->z);
    const float factor = size > 0 ? (tw_affine_mirrors(map) ? -3 : 3) / size : 0;
    return (tw_affine){tw_vec3_scale(tw_vec3_cross(map->y, map->z), factor),
                       tw_vec3_scale(tw_vec3_cross(map->z, map->x), factor),
                       tw_vec3_scale(tw_vec3_cross(map->x, map->y), factor)};
}

static tw_quaternion product(tw_quaternion a, tw_quaternion b) {
    return (tw_quaternion){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

tw_quaternion tw_quaternion_of_angles(tw_vec3 angles) {
    const tw_quaternion pitch = {.x = tw_sin(angles.x / 2), .w = tw_cos(angles.x / 2)};
    const tw_quaternion yaw = {.y = tw_sin(angles.y / 2), .w = tw_cos(angles.y / 2)};
    const tw_quaternion roll = {.z = tw_sin(angles.z / 2), .w = tw_cos(angles.z / 2)};
    return product(yaw, product(pitch, roll));
}

static tw_quaternion weighted_sum(tw_quaternion a, float a_weight, tw_quaternion b, float b_weight) {
    return (tw_quaternion){a.x * a_weight + b.x * b_weight, a.y * a_weight + b.y * b_weight,
                           a.z * a_weight + b.z * b_weight, a.w * a_weight + b.w * b_weight};
}

tw_quaternion tw_quaternion_of_axes(const tw_affine *map) {
    const tw_vec3 x = map->x, y = map->y, z = map->z;
    /* Each is the answer times four of one of its own parts. The longest has the least error. */
    const tw_quaternion multiples[] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                                       {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                       {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                       {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    tw_quaternion best = multiples[0];
    for (int i = 1; i < TW_COUNT(multiples); i++) {
        best = dot(multiples[i], multiples[i]) > dot(best, best) ? multiples[i] : best;
    }
    return weighted_sum(best, 1 / tw_sqrt(dot(best, best)), best, 0);
}

tw_quaternion tw_quaternion_blend(tw_quaternion from, tw_quaternion to, float t) {
    const float sign = dot(from, to) < 0 ? -1.0f : 1.0f;
    const float cosine = dot(from, to) * sign;
    if (!(cosine < 0.9995f)) {
        return weighted_sum(from, 1 - t, to, t * sign);
    }
    const float sine = tw_sqrt(1 - cosine * cosine);
    const float angle = tw_atan2(sine, cosine);
    return weighted_sum(from, tw_sin((1 - t) * angle) / sine, to, tw_sin(t * angle) / sine * sign);
}
