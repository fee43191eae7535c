/* Objects and their templates. While one is read, `bounds` holds only its size as the file gives it. */
#include <math.h>
#include <stdio.h>

#include "base/text.h"
#include "formats/tmx_reader.h"

typedef struct template_file {
    const char *path;
    tw_map_object object;
    const char *tileset; /* The path of the one that its tile is in. */
    uint32_t first_tile;
} template_file;

static const tw_map_object DEFAULTS = {"", "", .opacity = 1, .visible = true, .text = ""};

/* Reads one number and what parts it from the next. */
static float next_coordinate(tw_tmx *tmx, tw_node node, const char **text) {
    char word[64];
    const size_t length = strcspn(*text, ", ");
    double number = 0;
    snprintf(word, sizeof word, "%.*s", length < sizeof word ? (int)length : 0, *text);
    if (!tw_text_to_number(word, &number) || fabs(number) > TW_TMX_MAX_NUMBER) {
        tw_tmx_fail(tmx, node, "its points must be pairs such as \"0,0 16,8\"");
        return 0;
    }
    *text += length + strspn(*text + length, ", ");
    return (float)number;
}

static void read_points(tw_tmx *tmx, tw_node node, tw_map_object *object) {
    const char *text = tw_xml_attribute(node, "points");
    text = text != NULL ? text + strspn(text, " ") : "";
    int count = 0;
    for (const char *comma = strchr(text, ','); comma != NULL; comma = strchr(comma + 1, ',')) {
        count++;
    }
    tw_vec2 *points = tw_tmx_take(tmx, node, (size_t)count, sizeof *points);
    for (int i = 0; i < count && !tmx->failed; i++) {
        points[i].x = next_coordinate(tmx, node, &text);
        points[i].y = next_coordinate(tmx, node, &text);
    }
    if (*text != '\0') {
        tw_tmx_fail(tmx, node, "its points must be pairs such as \"0,0 16,8\"");
    }
    object->points = points;
    object->point_count = count;
}

static void read_shape(tw_tmx *tmx, tw_node node, tw_map_object *object) {
    static const char *const names[] = {
        [TW_OBJECT_ELLIPSE] = "ellipse",   [TW_OBJECT_POINT] = "point", [TW_OBJECT_POLYGON] = "polygon",
        [TW_OBJECT_POLYLINE] = "polyline", [TW_OBJECT_TEXT] = "text",   [TW_OBJECT_CAPSULE] = "capsule"};
    for (int shape = 0; shape < TW_COUNT(names); shape++) {
        tw_node child = names[shape] != NULL ? tw_tmx_find(node->first_child, names[shape]) : NULL;
        if (child == NULL) {
            continue;
        }
        object->shape = (tw_object_shape)shape;
        object->point_count = 0;
        object->text = shape == TW_OBJECT_TEXT ? tw_tmx_keep(tmx, child, child->text) : "";
        if (shape == TW_OBJECT_POLYGON || shape == TW_OBJECT_POLYLINE) {
            read_points(tmx, child, object);
        }
    }
}

/* Changes what the element sets, and leaves the rest. */
static void read_over(tw_tmx *tmx, tw_node node, tw_map_object *object) {
    object->name = tw_tmx_text(tmx, node, "name", object->name);
    object->class_name = tw_tmx_class(tmx, node, object->class_name);
    object->id = tw_tmx_int(tmx, node, "id", 0, 0, INT32_MAX);
    object->position.x = tw_tmx_float(tmx, node, "x", 0);
    object->position.y = tw_tmx_float(tmx, node, "y", 0);
    object->bounds.width = tw_tmx_float(tmx, node, "width", object->bounds.width);
    object->bounds.height = tw_tmx_float(tmx, node, "height", object->bounds.height);
    if (tw_xml_attribute(node, "rotation") != NULL) {
        object->angle = tw_tmx_float(tmx, node, "rotation", 0) / 180 * TW_PI;
    }
    object->opacity = tw_clamp(tw_tmx_float(tmx, node, "opacity", object->opacity), 0, 1);
    object->visible = tw_tmx_bool(tmx, node, "visible", object->visible);
    object->tile = tw_tmx_gid(tmx, node, object->tile);
    object->properties = tw_tmx_inherit(tmx, node, tw_tmx_properties(tmx, node), object->properties);
    read_shape(tmx, node, object);
}

static void read_template(tw_tmx *tmx, tw_node root, template_file *file) {
    tw_node object = tw_tmx_find(root->first_child, "object");
    tw_node tileset = tw_tmx_find(root->first_child, "tileset");
    if (object == NULL) {
        tw_tmx_fail(tmx, root, "the template has no <object>");
        return;
    }
    read_over(tmx, object, &file->object);
    if (tileset != NULL) {
        file->tileset = tw_tmx_path(tmx, tileset, "source");
        file->first_tile = (uint32_t)tw_tmx_int(tmx, tileset, "firstgid", 1, 1, TW_TILE_ID_MASK);
    }
    const uint32_t id = file->object.tile & TW_TILE_ID_MASK;
    if (id != 0 && (file->tileset[0] == '\0' || id < file->first_tile)) {
        tw_tmx_fail(tmx, object, "tile %u is in no tileset", (unsigned)id);
    }
}

/* NULL if it has none. */
static const template_file *template_of(tw_tmx *tmx, tw_node node) {
    const char *path = tw_tmx_path(tmx, node, "template");
    if (path[0] == '\0') {
        return NULL;
    }
    const template_file *const *known = (const template_file *const *)(void *)tmx->templates.bytes;
    for (size_t i = 0; i < tmx->templates.size / sizeof(void *); i++) {
        if (strcmp(known[i]->path, path) == 0) {
            return known[i];
        }
    }
    template_file *file = tw_tmx_take(tmx, node, 1, sizeof *file);
    if (file == NULL) {
        return NULL;
    }
    *file = (template_file){path, DEFAULTS, ""};
    const char *outer = tmx->file;
    tw_xml xml = {0};
    if (tw_tmx_list(tmx, node, &tmx->templates, file, "templates") &&
        tw_tmx_open(tmx, node, path, "template", &xml)) {
        read_template(tmx, xml.root, file);
    }
    tw_xml_free(&xml);
    tmx->file = outer;
    return tmx->failed ? NULL : file;
}

/* A template counts tiles in its own way. */
static tw_tile tile_in_map(tw_tmx *tmx, tw_node node, const template_file *file) {
    const tw_tile tile = file->object.tile;
    const tw_tileset *tileset =
        (tile & TW_TILE_ID_MASK) != 0 ? tw_tmx_tileset_at(tmx, node, file->tileset) : NULL;
    if (tileset == NULL) {
        return 0;
    }
    const uint32_t id = (tile & TW_TILE_ID_MASK) - file->first_tile;
    if (tw_tileset_tile(tileset, id) == NULL) {
        return tw_tmx_fail(tmx, node, "the tile of the template %s is not in %s", file->path, file->tileset);
    }
    return (tile & ~TW_TILE_ID_MASK) | (tileset->first + id);
}

static void take_from_tile(tw_tmx *tmx, tw_node node, tw_map_object *object) {
    if (!tw_tmx_has_tile(tmx, object->tile)) {
        tw_tmx_fail(tmx, node, "tile %u is in no tileset", (unsigned)(object->tile & TW_TILE_ID_MASK));
        return;
    }
    const tw_tile_info *info = tw_tile_info_of(&tmx->data->map, object->tile);
    const tw_vec2 alignment = tw_tileset_of(tmx->data, object->tile)->alignment;
    const float width = object->bounds.width != 0 ? object->bounds.width : info->size.x;
    const float height = object->bounds.height != 0 ? object->bounds.height : info->size.y;
    object->shape = TW_OBJECT_TILE;
    object->point_count = 0;
    object->class_name = object->class_name[0] != '\0' ? object->class_name : info->class_name;
    object->properties = tw_tmx_inherit(tmx, node, object->properties, info->properties);
    object->bounds = (tw_rect){-alignment.x * width, -alignment.y * height, width, height};
}

static tw_rect box_round(const tw_vec2 *points, int count) {
    tw_vec2 low = points[0];
    tw_vec2 high = points[0];
    for (int i = 1; i < count; i++) {
        low = tw_v2(tw_min(low.x, points[i].x), tw_min(low.y, points[i].y));
        high = tw_v2(tw_max(high.x, points[i].x), tw_max(high.y, points[i].y));
    }
    return (tw_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

/* An isometric map's objects are measured along its two axes, with a tile's height for each cell. */
static tw_vec2 projected(const tw_grid *grid, tw_vec2 point) {
    return tw_v2((point.x - point.y) * (float)grid->width / (float)(2 * grid->height),
                 (point.x + point.y) / 2);
}

static void project(tw_tmx *tmx, tw_node node, tw_map_object *object) {
    const tw_grid *grid = &tmx->data->grid;
    object->position = projected(grid, object->position);
    object->position.x += (float)grid->isometric_origin;
    if (object->point_count > 0) {
        tw_vec2 *points = tw_tmx_take(tmx, node, (size_t)object->point_count, sizeof *points);
        for (int i = 0; points != NULL && i < object->point_count; i++) {
            points[i] = projected(grid, object->points[i]);
        }
        object->points = points;
    } else if (object->shape != TW_OBJECT_TILE && object->shape != TW_OBJECT_TEXT) {
        const tw_vec2 size = {object->bounds.width, object->bounds.height};
        const tw_vec2 corners[] = {{0, 0},
                                   projected(grid, tw_v2(size.x, 0)),
                                   projected(grid, size),
                                   projected(grid, tw_v2(0, size.y))};
        object->bounds = box_round(corners, TW_COUNT(corners));
    }
}

static void finish(tw_tmx *tmx, tw_map_object *object, tw_vec2 offset) {
    if (object->point_count > 0 && !tmx->failed) {
        object->bounds = box_round(object->points, object->point_count);
    }
    object->position = tw_vec2_add(object->position, offset);
    object->bounds.x += object->position.x;
    object->bounds.y += object->position.y;
    object->class_id = object->class_name[0] != '\0' ? tw_id_of(object->class_name) : 0;
}

tw_map_objects tw_tmx_shapes(tw_tmx *tmx, tw_node group) {
    tw_map_object *rows =
        group != NULL ? tw_tmx_take(tmx, group, (size_t)tw_tmx_count(group, "object"), sizeof *rows) : NULL;
    if (rows == NULL) {
        return (tw_map_objects){0};
    }
    int count = 0;
    TW_EACH_CHILD (node, group, "object") {
        const template_file *file = template_of(tmx, node);
        tw_map_object *object = &rows[count++];
        *object = file != NULL ? file->object : DEFAULTS;
        read_over(tmx, node, object);
        object->tile = 0;
        object->layer = -1;
        finish(tmx, object, tw_v2(0, 0));
    }
    return (tw_map_objects){rows, count};
}

/* Returns its y as the file gives it, by which objects are drawn. */
static float read_object(tw_tmx *tmx, tw_node node, tw_map_object *object, tw_vec2 offset) {
    const template_file *file = template_of(tmx, node);
    *object = file != NULL ? file->object : DEFAULTS;
    object->tile = file != NULL ? tile_in_map(tmx, node, file) : 0;
    read_over(tmx, node, object);
    const float depth = object->position.y;
    if ((object->tile & TW_TILE_ID_MASK) != 0 && !tmx->failed) {
        take_from_tile(tmx, node, object);
    }
    if (tmx->data->grid.orientation == TW_MAP_ISOMETRIC && !tmx->failed) {
        project(tmx, node, object);
    }
    finish(tmx, object, offset);
    return depth;
}

static int by_depth(const void *a, const void *b, void *user) {
    const float *depths = user;
    const float first = depths[*(const int *)a];
    const float second = depths[*(const int *)b];
    return (first > second) - (first < second);
}

void tw_tmx_object_layer(tw_tmx *tmx, tw_node node, int index, tw_map_object *rows, tw_map_layer *layer,
                         tw_layer_data *data) {
    const size_t count = (size_t)tw_tmx_count(node, "object");
    int *drawn = tw_tmx_take(tmx, node, count, sizeof *drawn);
    float *depths = tw_tmx_take(tmx, node, count, sizeof *depths);
    layer->objects.items = rows;
    TW_EACH_CHILD (child, node, "object") {
        if (tmx->failed) {
            return;
        }
        const int i = layer->objects.count++;
        depths[i] = read_object(tmx, child, &rows[i], layer->offset);
        rows[i].layer = index;
        if (rows[i].shape == TW_OBJECT_TILE && rows[i].visible) {
            drawn[data->drawn_count++] = i;
        }
    }
    data->drawn = drawn;
    if (tw_tmx_choice(tmx, node, "draworder", "topdown, index") == 0 && !tmx->failed) {
        tw_sort(drawn, (size_t)data->drawn_count, sizeof *drawn, by_depth, depths);
    }
}
