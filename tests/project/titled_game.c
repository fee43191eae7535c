/* A title and relays that only a compiler can work out, for test_compiled_game.c. */
#include <tickwell/tickwell.h>

#define QUOTE(word) #word
#define NUMBERED(name, number) name " " QUOTE(number)

typedef struct {
    int32_t unused;
} State;

TW_GAME(State, .width = 320, .title = NUMBERED("Zo\303\253's " /* "not this" */ "星の冒険", 2) " of " STUDIO,
        .online = TW_ONLINE(.relays = "one|"
                                      "two"))
