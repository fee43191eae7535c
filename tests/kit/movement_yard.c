#include "movement_yard.h"

#include <stdio.h>
#include <string.h>

#define SLOPE(id, kind, left, right)                                                                      \
    "<tile id='" #id "' type='" kind "'><properties><property name='slope_left' type='int' value='" #left \
    "'/>"                                                                                                 \
    "<property name='slope_right' type='int' value='" #right "'/></properties></tile>"

static const char TILESET[] =
    "<tileset firstgid='1' name='yard' tilewidth='16' tileheight='16' tilecount='8' columns='0'>"
    "<tile id='0' type='solid'/><tile id='1' type='one_way'/><tile id='5' type='flower'/>"
    "<tile id='6'><properties><property name='solid' type='bool' value='true'/></properties></tile>" SLOPE(
        2, "", 0, 16) SLOPE(3, "", 0, 8) SLOPE(4, "", 8, 16) SLOPE(7, "one_way", 0, 16) "</tileset>";

static Yard yard;

tw_tile yard_tile(char letter) {
    static const char LETTERS[] = ".#=/abxpi\\7L";
    static const tw_tile TILES[] = {
        0, 1, 2, 3, 4, 5, 6, 7, 8, 3 | TW_TILE_FLIP_X, 3 | TW_TILE_FLIP_Y, 3 | TW_TILE_FLIP_DIAGONAL};
    return TILES[strchr(LETTERS, letter) - LETTERS];
}

Yard *open_yard_with(const char *rows, const char *layer_attributes, const char *layer_children) {
    static const tw_game game = {.state_size = 4};
    const int width = (int)strcspn(rows, "|");
    const int height = (int)strlen(rows) / (width + 1);
    FILE *file = fopen("movement_yard.tmx", "w");
    assert_non_null(file);
    (void)fprintf(file,
                  "<map orientation='orthogonal' width='%d' height='%d' tilewidth='16' tileheight='16'>%s"
                  "<layer name='ground' width='%d' height='%d' %s>%s<data>",
                  width, height, TILESET, width, height, layer_attributes, layer_children);
    for (const char *letter = rows; *letter; letter++) {
        if (*letter != '|') {
            (void)fprintf(file, "<tile gid='%lu'/>", (unsigned long)yard_tile(*letter));
        }
    }
    (void)fputs("</data></layer></map>", file);
    assert_int_equal(fclose(file), 0);
    close_yard(NULL);
    yard.sim = tw_sim_create_with_assets(&game, 1, ".", NULL);
    assert_non_null(yard.sim);
    yard.map = tw_map_named(yard.sim, "movement_yard.tmx", &yard.changes);
    assert_int_equal(yard.map.layer_count, 1);
    return &yard;
}

Yard *open_yard(const char *rows) {
    return open_yard_with(rows, "", "");
}

int close_yard(void **cmocka_state) {
    (void)cmocka_state;
    if (yard.sim) {
        tw_sim_destroy(yard.sim);
    }
    memset(&yard, 0, sizeof yard);
    return 0;
}
