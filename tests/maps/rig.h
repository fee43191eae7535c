/* Maps written in a test's own text. Attributes are in single quotes, to spare the escapes. */
#ifndef TEST_MAPS_RIG_H
#define TEST_MAPS_RIG_H

#include "../assets/scratch.h"

/* A map's first line, with 3 by 2 cells of 16 by 8 pixels. */
#define MAP_WITH(attributes) "<map width='3' height='2' tilewidth='16' tileheight='8' " attributes ">\n"
#define MAP MAP_WITH("")
/* Six tiles, on one line. */
#define TILESET \
    "<tileset firstgid='1' tilewidth='16' tileheight='8' tilecount='6'><image source='t.png'/></tileset>\n"
#define LAYER(name, cells) "<layer name='" name "'><data encoding='csv'>" cells "</data></layer>\n"

/* A simulation whose assets are the folder "data", with `text` as its m.tmx. */
tw_sim *sim_with_map(const char *text);

#endif
