/* The broad phase: a tree of bounding boxes over the bodies in Morton order, which a radix sort gives in
 * linear time. Unlike a grid it has no cell size to suit the bodies, and no edge. */
#include <tickwell/collision.h>

#include <float.h>
#include <string.h>

#include <tickwell/debug.h>
#include <tickwell/debug_draw.h>
#include <tickwell/internal/warnings.h>
#include <tickwell/sim.h>

enum {
    MAX_SORTS = 3,                   /* Of any one body; see `split`. */
    MAX_DEPTH = 32 * MAX_SORTS + 32, /* A level for each bit of each sort, and then halving. */
    MAX_COUNT = 1 << 24,             /* Of bodies, and of hits. */
    HEADER_BYTES = 64, /* Not sizeof: scratch must run out at the same point on 32-bit targets. */
    FEW_KEYS = 48,
    FIRST_CAPACITY = 8
};

typedef struct bounds {
    tw_vec2 low, high;
} bounds;

/* A branch's first child follows it. */
typedef struct tree_node {
    bounds box;
    uint32_t groups;
    int32_t link; /* A branch's second child, or for a leaf -1 less its body's index. */
} tree_node;

typedef struct sort_key {
    uint32_t key;
    int32_t index;
} sort_key;

struct tw_space {
    tw_sim *sim;
    tw_body *bodies;
    tree_node *nodes;
    sort_key *keys, *spare_keys;
    int32_t count, capacity;
    bool has_tree;
    bool is_shown;
};

_Static_assert(sizeof(tw_space) <= HEADER_BYTES, "the header has outgrown its room");

/* Room for `capacity` things, of which there are too many if it is NULL. */
static void *take_room(tw_sim *sim, int32_t capacity, size_t size, const char *things) {
    if (capacity > MAX_COUNT) {
        TW_WARN_ONCE("a collision space may have %d %s; more are refused", MAX_COUNT, things);
        return NULL;
    }
    return tw_scratch(sim, (size_t)capacity * size);
}

static int32_t grown(int32_t capacity) {
    return capacity < MAX_COUNT ? tw_min_int(tw_max_int(2 * capacity, FIRST_CAPACITY), MAX_COUNT)
                                : capacity + 1;
}

static bool hold_bodies(tw_space *space, int32_t capacity) {
    const size_t body_bytes = sizeof(tw_body) + 2 * sizeof(tree_node) + 2 * sizeof(sort_key);
    tw_body *bodies = take_room(space->sim, capacity, body_bytes, "bodies");
    if (bodies == NULL) {
        return false;
    }
    TW_ASSERT(capacity >= space->count, "a space never shrinks");
    if (space->count > 0) {
        memcpy(bodies, space->bodies, (size_t)space->count * sizeof *bodies);
    }
    const size_t room = (size_t)capacity;
    space->capacity = capacity;
    space->bodies = bodies;
    space->nodes = (void *)(bodies + room);
    space->keys = (void *)(space->nodes + 2 * room);
    space->spare_keys = space->keys + room;
    return true;
}

tw_space *tw_space_create(tw_sim *sim, int capacity) {
    tw_space *space = tw_scratch(sim, HEADER_BYTES);
    if (space == NULL) {
        return NULL;
    }
    space->sim = sim;
    space->is_shown = tw_debug_shown(sim);
    return hold_bodies(space, tw_max_int(capacity, 0)) ? space : NULL;
}

static uint32_t groups_of(const tw_body *body) {
    return body->groups != 0 ? body->groups : 1;
}

static uint32_t or_all(uint32_t groups) {
    return groups != 0 ? groups : UINT32_MAX;
}

/* Where it ends the tick, which is where the game draws it. */
static void show_body(const tw_space *space, const tw_body *body, tw_color color) {
    tw_collider moved = body->shape;
    moved.position = tw_vec2_add(moved.position, body->motion);
    tw_debug_collider(space->sim, moved, color);
    tw_debug_line(space->sim, body->shape.position, moved.position, color);
}

bool tw_space_add(tw_space *space, const tw_body *body) {
    if (space == NULL || (space->count == space->capacity && !hold_bodies(space, grown(space->capacity)))) {
        return false;
    }
    if (space->is_shown) {
        show_body(space, body, TW_GREEN);
    }
    space->bodies[space->count++] = *body;
    space->has_tree = false;
    return true;
}

static void insertion_sort(sort_key *keys, int32_t count) {
    for (int32_t i = 1; i < count; i++) {
        const sort_key moved = keys[i];
        int32_t hole = i;
        for (; hole > 0 && keys[hole - 1].key > moved.key; hole--) {
            keys[hole] = keys[hole - 1];
        }
        keys[hole] = moved;
    }
}

/* Stable. A byte in which no key differs costs no pass. */
static void radix_sort(sort_key *keys, sort_key *spare, int32_t count) {
    if (count <= FEW_KEYS) {
        insertion_sort(keys, count);
        return;
    }
    uint32_t differing = 0;
    for (int32_t i = 0; i < count; i++) {
        differing |= keys[i].key ^ keys[0].key;
    }
    sort_key *from = keys;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        if ((differing >> shift & 255) == 0) {
            continue;
        }
        sort_key *to = from == keys ? spare : keys;
        int32_t starts[257] = {0};
        for (int32_t i = 0; i < count; i++) {
            starts[(from[i].key >> shift & 255) + 1]++;
        }
        for (int digit = 1; digit < 256; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (int32_t i = 0; i < count; i++) {
            to[starts[from[i].key >> shift & 255]++] = from[i];
        }
        from = to;
    }
    if (from != keys) {
        memcpy(keys, from, (size_t)count * sizeof *keys);
    }
}

static bounds joined(bounds a, bounds b) {
    return (bounds){{tw_min(a.low.x, b.low.x), tw_min(a.low.y, b.low.y)},
                    {tw_max(a.high.x, b.high.x), tw_max(a.high.y, b.high.y)}};
}

static bool meet(const bounds *a, const bounds *b) {
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y && b->low.y <= a->high.y;
}

/* A little over, so that rounding never hides what tw_sweep would find. */
static inline tw_vec2 reach_of(const tw_body *body) {
    const tw_collider *shape = &body->shape;
    const bool is_circle = shape->size.x == 0 && shape->size.y == 0;
    const float radius = tw_max(shape->radius, 0);
    const tw_vec2 half =
        is_circle ? tw_v2(radius, radius) : tw_v2(tw_abs(shape->size.x) / 2, tw_abs(shape->size.y) / 2);
    return tw_v2(half.x + (half.x + tw_abs(shape->position.x) + tw_abs(body->motion.x)) * 4 * FLT_EPSILON,
                 half.y + (half.y + tw_abs(shape->position.y) + tw_abs(body->motion.y)) * 4 * FLT_EPSILON);
}

/* A body that is not a number gets empty bounds, so that it can't spoil its neighbours'. */
static inline bounds swept_bounds(const tw_body *body) {
    const tw_vec2 start = body->shape.position;
    const tw_vec2 end = tw_vec2_add(start, body->motion);
    const tw_vec2 reach = reach_of(body);
    if (!(reach.x + reach.y <= FLT_MAX)) {
        return (bounds){{FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX}};
    }
    const bounds path = joined((bounds){start, start}, (bounds){end, end});
    return (bounds){tw_vec2_sub(path.low, reach), tw_vec2_add(path.high, reach)};
}

static uint32_t spread_bits(float coordinate) {
    uint32_t bits = (uint32_t)tw_clamp(coordinate, 0, 65535);
    bits = (bits | bits << 8) & 0x00ff00ffU;
    bits = (bits | bits << 4) & 0x0f0f0f0fU;
    bits = (bits | bits << 2) & 0x33333333U;
    return (bits | bits << 1) & 0x55555555U;
}

static void sort_by_place(tw_space *space, sort_key *keys, int32_t count) {
    bounds all = {{FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX}};
    for (int32_t i = 0; i < count; i++) {
        const tw_vec2 at = space->bodies[keys[i].index].shape.position;
        all = joined((bounds){at, at}, all);
    }
    const float extent = tw_max(all.high.x - all.low.x, all.high.y - all.low.y);
    const float scale = extent > 0 ? 65535 / extent : 0;
    for (int32_t i = 0; i < count; i++) {
        const tw_vec2 at = tw_vec2_sub(space->bodies[keys[i].index].shape.position, all.low);
        keys[i].key = spread_bits(at.x * scale) | spread_bits(at.y * scale) << 1;
    }
    radix_sort(keys, space->spare_keys, count);
}

typedef struct subtree {
    int32_t node, first, count, sorts;
} subtree;

/* How many bodies go to the first child: those before the highest bit in which the keys differ. One body far
 * away gives all the others the same key, so a crowd of equal keys is sorted again at its own scale. */
static int32_t split(tw_space *space, subtree *tree) {
    sort_key *keys = space->keys + tree->first;
    const int32_t last = tree->count - 1;
    if (keys[0].key == keys[last].key && tree->count > 8 && tree->sorts < MAX_SORTS) {
        sort_by_place(space, keys, tree->count);
        tree->sorts++;
    }
    if (keys[0].key == keys[last].key) {
        tree->sorts = MAX_SORTS;
        return tree->count / 2;
    }
    uint32_t below = keys[0].key ^ keys[last].key;
    for (unsigned shift = 1; shift < 32; shift *= 2) {
        below |= below >> shift;
    }
    const uint32_t boundary = keys[last].key & ~(below >> 1);
    int32_t before = 0;
    for (int32_t rest = tree->count; rest > 1; rest -= rest / 2) {
        before += keys[before + rest / 2].key < boundary ? rest / 2 : 0;
    }
    return before + 1;
}

/* Each key now holds its body's leaf. The leaves get a loop of their own, in which cache misses overlap. */
static void fill_tree(tw_space *space) {
    for (const sort_key *leaf = space->keys; leaf < space->keys + space->count; leaf++) {
        const tw_body *body = &space->bodies[leaf->index];
        space->nodes[leaf->key] = (tree_node){swept_bounds(body), groups_of(body), -1 - leaf->index};
    }
    for (int32_t i = 2 * space->count - 2; i >= 0; i--) {
        tree_node *node = &space->nodes[i];
        if (node->link >= 0) {
            node->box = joined(node[1].box, space->nodes[node->link].box);
            node->groups = node[1].groups | space->nodes[node->link].groups;
        }
    }
}

static void build_tree(tw_space *space) {
    for (int32_t i = 0; i < space->count; i++) {
        space->keys[i] = (sort_key){0, i};
    }
    sort_by_place(space, space->keys, space->count);
    subtree waiting[MAX_DEPTH];
    waiting[0] = (subtree){0, 0, space->count, 1};
    for (int depth = 1; depth > 0;) {
        subtree tree = waiting[--depth];
        while (tree.count > 1) {
            const int32_t count = split(space, &tree);
            TW_ASSERT(count > 0 && count < tree.count, "a split must leave bodies on both sides");
            space->nodes[tree.node].link = tree.node + 2 * count;
            TW_ASSERT(depth < MAX_DEPTH, "the tree is deeper than its keys allow");
            waiting[depth++] =
                (subtree){tree.node + 2 * count, tree.first + count, tree.count - count, tree.sorts};
            tree = (subtree){tree.node + 1, tree.first, count, tree.sorts};
        }
        space->keys[tree.first].key = (uint32_t)tree.node;
    }
    fill_tree(space);
    space->has_tree = true;
}

static bool is_ready(tw_space *space) {
    if (space != NULL && space->count > 0 && !space->has_tree) {
        build_tree(space);
    }
    return space != NULL && space->has_tree;
}

static bool sweep_bodies(const tw_body *a, const tw_body *b, tw_hit *hit) {
    *hit = (tw_hit){.a = a->id, .b = b->id, .a_groups = groups_of(a), .b_groups = groups_of(b)};
    return tw_sweep(a->shape, a->motion, b->shape, b->motion, &hit->contact);
}

/* What orders a hit, least important first. The bits of a time that is not negative sort as it does. */
enum { BODY_B, BODY_A, TIME, ORDER_FIELDS };

typedef struct pair {
    uint32_t order[ORDER_FIELDS];
} pair;

typedef struct pair_search {
    tw_space *space;
    uint32_t a_groups, b_groups;
    pair *pairs;
    int32_t count, capacity;
} pair_search;

static bool fits(const pair_search *search, uint32_t a, uint32_t b) {
    return (a & search->a_groups) != 0 && (b & search->b_groups) != 0;
}

static bool make_room(pair_search *search) {
    const int32_t capacity = grown(search->capacity);
    pair *pairs = take_room(search->space->sim, capacity, sizeof *pairs, "hits");
    if (pairs != NULL && search->count > 0) {
        memcpy(pairs, search->pairs, (size_t)search->count * sizeof *pairs);
    }
    search->pairs = pairs;
    search->capacity = capacity;
    return pairs != NULL;
}

/* False if scratch memory has run out. */
static bool try_pair(pair_search *search, int32_t one, int32_t other) {
    const tw_body *bodies = search->space->bodies;
    const int32_t early = tw_min_int(one, other);
    const int32_t late = one + other - early;
    const int32_t a = fits(search, groups_of(&bodies[early]), groups_of(&bodies[late])) ? early : late;
    const int32_t b = one + other - a;
    tw_hit hit;
    if (!sweep_bodies(&bodies[a], &bodies[b], &hit)) {
        return true;
    }
    if (search->count == search->capacity && !make_room(search)) {
        return false;
    }
    pair *found = &search->pairs[search->count++];
    *found = (pair){{[BODY_B] = (uint32_t)b, [BODY_A] = (uint32_t)a}};
    if (hit.contact.time > 0) {
        memcpy(&found->order[TIME], &hit.contact.time, sizeof(float));
    }
    return true;
}

static float girth(const tree_node *node) {
    return node->box.high.x - node->box.low.x + node->box.high.y - node->box.low.y;
}

/* Finds the pairs with a body under each child of a branch. Opening the larger node first gets a huge body
 * away from its small neighbours before they are compared with anything. */
static bool search_across(pair_search *search, const tree_node *branch) {
    const tree_node *nodes = search->space->nodes;
    const tree_node *waiting[2 * MAX_DEPTH][2];
    int depth = 0;
    const tree_node *a = branch + 1;
    const tree_node *b = nodes + branch->link;
    for (;;) {
        if (meet(&a->box, &b->box) &&
            (fits(search, a->groups, b->groups) || fits(search, b->groups, a->groups))) {
            if (a->link >= 0 || b->link >= 0) {
                const bool opens_a = b->link < 0 || (a->link >= 0 && girth(a) > girth(b));
                const tree_node *opened = opens_a ? a : b;
                b = opens_a ? b : a;
                a = opened + 1;
                waiting[depth][0] = nodes + opened->link;
                waiting[depth++][1] = b;
                continue;
            }
            if (!try_pair(search, -1 - a->link, -1 - b->link)) {
                return false;
            }
        }
        if (depth == 0) {
            return true;
        }
        a = waiting[--depth][0];
        b = waiting[depth][1];
    }
}

static tw_hits hits_in_order(const pair_search *search) {
    const size_t count = (size_t)search->count;
    tw_hit *hits = tw_scratch(search->space->sim, count * (sizeof(tw_hit) + 2 * sizeof(sort_key)));
    if (hits == NULL) {
        return (tw_hits){.out_of_scratch = true};
    }
    sort_key *keys = (void *)(hits + count);
    for (int field = 0; field < ORDER_FIELDS; field++) {
        for (int32_t i = 0; i < search->count; i++) {
            const int32_t index = field == 0 ? i : keys[i].index;
            keys[i] = (sort_key){search->pairs[index].order[field], index};
        }
        radix_sort(keys, keys + count, search->count);
    }
    const tw_body *bodies = search->space->bodies;
    for (size_t i = 0; i < count; i++) {
        const uint32_t *order = search->pairs[keys[i].index].order;
        sweep_bodies(&bodies[order[BODY_A]], &bodies[order[BODY_B]], &hits[i]);
    }
    return (tw_hits){.items = hits, .count = search->count};
}

tw_hits tw_space_hits(tw_space *space, uint32_t a_groups, uint32_t b_groups) {
    if (!is_ready(space)) {
        return (tw_hits){.out_of_scratch = space == NULL};
    }
    pair_search search = {.space = space, .a_groups = or_all(a_groups), .b_groups = or_all(b_groups)};
    for (int32_t i = 0; i < 2 * space->count - 1; i++) {
        const tree_node *node = &space->nodes[i];
        if (node->link >= 0 && fits(&search, node->groups, node->groups) && !search_across(&search, node)) {
            return (tw_hits){.out_of_scratch = true};
        }
    }
    return search.count > 0 ? hits_in_order(&search) : (tw_hits){0};
}

/* Whether a box is wholly to one side of the probe's path, which the bounds of a long diagonal can't tell. */
static bool is_beside_path(const bounds *box, const tw_body *probe, tw_vec2 reach) {
    const tw_vec2 low = tw_vec2_sub(box->low, probe->shape.position);
    const tw_vec2 high = tw_vec2_sub(box->high, probe->shape.position);
    const float width = (high.x - low.x + 2 * reach.x) * tw_abs(probe->motion.y) +
                        (high.y - low.y + 2 * reach.y) * tw_abs(probe->motion.x);
    return tw_abs(tw_vec2_cross(tw_vec2_add(low, high), probe->motion)) > width * 1.001f;
}

/* While a query runs, a hit's `b` is the body's index. */
static bool comes_before(const tw_hit *a, const tw_hit *b) {
    return a->contact.time != b->contact.time ? a->contact.time < b->contact.time : a->b < b->b;
}

/* The hits so far form a heap with the latest on top. This puts `hit` in place of the top. */
static void sift_down(tw_hit *heap, int count, tw_hit hit) {
    int hole = 0;
    for (int child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && comes_before(&heap[child], &heap[child + 1]);
        if (!comes_before(&hit, &heap[child])) {
            break;
        }
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = hit;
}

static int keep_if_early(tw_hit *heap, int count, int capacity, const tw_hit *hit) {
    if (count == capacity) {
        if (comes_before(hit, &heap[0])) {
            sift_down(heap, count, *hit);
        }
        return count;
    }
    int hole = count;
    for (; hole > 0 && comes_before(&heap[(hole - 1) / 2], hit); hole = (hole - 1) / 2) {
        heap[hole] = heap[(hole - 1) / 2];
    }
    heap[hole] = *hit;
    return count + 1;
}

int tw_space_query(tw_space *space, const tw_body *probe, uint32_t groups, tw_hit *hits, int capacity) {
    if (space != NULL && space->is_shown) {
        show_body(space, probe, TW_YELLOW);
    }
    if (capacity <= 0 || !is_ready(space)) {
        return 0;
    }
    const bounds swept = swept_bounds(probe);
    const tw_vec2 reach = reach_of(probe);
    const bool moves = probe->motion.x != 0 || probe->motion.y != 0;
    int count = 0;
    int32_t waiting[MAX_DEPTH + 1];
    waiting[0] = 0;
    for (int depth = 1; depth > 0;) {
        const int32_t index = waiting[--depth];
        const tree_node *node = &space->nodes[index];
        tw_hit hit;
        if ((node->groups & or_all(groups)) == 0 || !meet(&node->box, &swept) ||
            (moves && is_beside_path(&node->box, probe, reach))) {
            continue;
        }
        if (node->link >= 0) {
            waiting[depth++] = node->link;
            waiting[depth++] = index + 1;
        } else if (sweep_bodies(probe, &space->bodies[-1 - node->link], &hit)) {
            hit.b = -1 - node->link;
            count = keep_if_early(hits, count, capacity, &hit);
        }
    }
    for (int rest = count - 1; rest >= 0; rest--) {
        tw_hit latest = hits[0];
        sift_down(hits, rest, hits[rest]);
        latest.b = space->bodies[latest.b].id;
        hits[rest] = latest;
    }
    return count;
}
