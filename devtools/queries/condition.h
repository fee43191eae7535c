/* A condition on state, written as in C: `hero.health <= 0 && abs(hero.velocity.y) > 2`.
 *
 * It has paths as sim/fields/node.h writes them, numbers, an enum's constants, `true`, `false`, "text",
 * `== != < <= > >=`, `&& || !`, `+ - * /`, brackets and `abs`. A container counts as how many items it has.
 * `[*]` stands for any item, and is the same item wherever it follows the same path, as in
 * `enemies[*].health < 0 && enemies[*].awake`. A comparison with a path that does not exist is false. */
#ifndef TW_QUERIES_CONDITION_H
#define TW_QUERIES_CONDITION_H

#include "sim/sim.h"

enum { TW_MAX_QUERY_TEXT = 256, TW_MAX_QUERY_ITEMS = 100000 };

typedef struct tw_query_error {
    tw_error error;
    int at, length; /* The bytes of the text that are to blame. */
} tw_query_error;

typedef struct tw_condition tw_condition;

/* Names are checked against the types of `sim`, so an item need not exist now. NULL if it fails. */
tw_condition *tw_condition_create(const tw_sim *sim, const char *text, tw_query_error *error);
void tw_condition_destroy(tw_condition *condition);
/* In any simulation of the game, also one of newer code. */
bool tw_condition_holds(tw_condition *condition, const tw_sim *sim);
/* Whether it is a path and nothing else. */
bool tw_condition_is_path(const tw_condition *condition);
/* For one that is: a number that changes whenever what it names does, or comes or goes. */
uint64_t tw_condition_hash(tw_condition *condition, const tw_sim *sim);
/* Whether one of those two has met more than TW_MAX_QUERY_ITEMS, and so gave no true answer. */
bool tw_condition_has_given_up(const tw_condition *condition);

#endif
