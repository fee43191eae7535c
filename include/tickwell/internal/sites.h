/* How bytes that are put in state carry their type. Each call that puts some there is a macro, which passes
 * on its *site*: a text that tells it from the game's other calls. The build finds the same text in the
 * preprocessed source, works out the type from the call's last argument, which is a size, or else from the
 * pointer before that, and lists the two in the field table. No part of the interface. */
#ifndef TICKWELL_INTERNAL_SITES_H
#define TICKWELL_INTERNAL_SITES_H

#include <tickwell/core.h>

TW_BEGIN_DECLS

#define TW_QUOTE(text) #text
#define TW_QUOTE_VALUE(macro) TW_QUOTE(macro)

/* With no folder, so that it says nothing of the author's machine. */
#ifdef __FILE_NAME__
#define TW_SITE_FILE __FILE_NAME__
#else
#define TW_SITE_FILE ""
#endif

/* `arguments` is the call's own, as a string, for two calls on one line. */
#define TW_SITE(arguments) "tw_site:" TW_SITE_FILE ":" TW_QUOTE_VALUE(__LINE__) ":" arguments

/* The program's table. Only code that uses it refers to it, so no other program links it. */
extern const struct tw_field_table tw_this_fields;

/* A NULL site leaves the type unknown. */
uint32_t tw_typed_take(const char *site, tw_sim *sim, uint32_t size);
uint32_t tw_typed_process(const char *site, tw_sim *sim, uint32_t after, const char *kind, const void *data,
                          size_t size);
uint32_t tw_typed_job(const char *site, tw_sim *sim, uint32_t after, const char *kind, const void *data,
                      size_t size);
bool tw_typed_trigger(const char *site, tw_sim *sim, const char *type, const void *payload, size_t size);
bool tw_typed_post(const char *site, tw_sim *sim, const char *type, const void *payload, size_t size);

bool tw_typed_slot_save(const struct tw_field_table *fields, tw_sim *sim, const char *name);
void tw_typed_slot_load(const struct tw_field_table *fields, tw_sim *sim, const char *name);
bool tw_typed_slot_save_struct(const char *site, const struct tw_field_table *fields, tw_sim *sim,
                               const char *name, const void *value, size_t size);
void tw_typed_slot_load_struct(const char *site, const struct tw_field_table *fields, tw_sim *sim,
                               const char *name, void *value, size_t size);

TW_END_DECLS

#endif
