/* Looking things up in a field table; see internal/fields.h. Every call accepts a NULL table. */
#ifndef TW_SIM_FIELDS_TABLE_H
#define TW_SIM_FIELDS_TABLE_H

#include <tickwell/game.h>
#include <tickwell/internal/fields.h>

/* What state keeps to name a root: for a site, the id that its call leaves there. */
tw_id tw_root_id(const tw_root *root);
/* Each of these is NULL if the table does not know. The first searches all of its roots. */
const tw_root *tw_fields_root(const tw_field_table *fields, tw_id id);
const tw_type *tw_fields_game(const tw_field_table *fields, const tw_game *game);
const tw_type *tw_fields_scene(const tw_field_table *fields, const tw_scene *scene);

/* Two tables that share it have the same types. */
uint64_t tw_fields_hash(const tw_field_table *fields);

/* NULL if the struct or union has none by that name. */
const tw_member *tw_type_member(const tw_type *type, const char *name);
/* NULL if none of the enum's constants has that value. */
const char *tw_type_constant_name(const tw_type *type, int64_t value);
/* Whether it is an open array, or ends in one. */
bool tw_type_is_open(const tw_type *type);
/* Whether a thing of `size` bytes can be of that type. */
bool tw_type_fits(const tw_type *type, uint32_t size);
/* A bool, a char, an integer or an enum, of at most eight bytes. */
bool tw_type_is_whole(const tw_type *type);
/* The enum that gives a whole number its names, or NULL. */
const tw_type *tw_type_enum(const tw_type *type);

/* At any alignment. An unsigned value above INT64_MAX keeps its bits, and a write keeps the low ones. */
int64_t tw_read_whole(const tw_type *type, const void *bytes);
void tw_write_whole(const tw_type *type, void *bytes, int64_t value);

#endif
