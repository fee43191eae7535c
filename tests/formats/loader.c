/* A game that loads whichever of these files its mounts hold, for test_oversized.py. */
#include <tickwell/tickwell.h>

typedef struct State {
    int unused;
} State;

static const tw_asset assets[] = {{"big.png"}, {"big.jpg"}, {"big.tga"}, {"big.bmp"}, {"big.aseprite"},
                                  {"big.wav"}, {"big.ogg"}, {"big.tmx"}, {"big.dat"}};

static const tw_mount mounts[] = {{"mods", .each = true}};

TW_GAME(State, .title = "Loader", .assets = TW_TABLE(assets), .mounts = TW_TABLE(mounts))
