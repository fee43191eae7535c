/* Lua counts the ticks, and asks C for a number. Each tick prints both. */
#include <stdio.h>

#include <lauxlib.h>
#include <tickwell/tickwell.h>

enum { VERSION = 1 };

typedef struct {
    int32_t n;
} State;

static int version(lua_State *lua) {
    lua_pushinteger(lua, VERSION);
    return 1;
}

static void before_reload(tw_sim *sim) {
    (void)sim;
    int *reloads = tw_local_memory("reloads", sizeof *reloads);
    printf("before reload %d of version %d\n", ++*reloads, VERSION);
}

static void register_version(tw_sim *sim) {
    lua_register((lua_State *)tw_library_root(sim, "lua"), "version", version);
}

static void start(tw_sim *sim) {
    lua_State *lua = lua_newstate(tw_library_resize, NULL);
    tw_library_set_root(sim, "lua", lua);
    register_version(sim);
    (void)luaL_dostring(lua, "n = 0 function tick() n = n + 1 return n, version() end");
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    lua_State *lua = tw_library_root(sim, "lua");
    lua_getglobal(lua, "tick");
    lua_call(lua, 0, 2);
    state->n = (int32_t)lua_tointeger(lua, -2);
    printf("tick %u: %d version %d\n", tw_tick(sim), state->n, (int)lua_tointeger(lua, -1));
    fflush(stdout);
    lua_pop(lua, 2);
    /* In a tick. */
}

static void draw(tw_gfx *gfx) {
    (void)luaL_dostring((lua_State *)tw_library_root(tw_sim_of(gfx), "lua"), "n = -1000");
    tw_draw_text(gfx, &TW_TEXT(.size = 60), "%d", ((const State *)tw_view(gfx))->n);
}

TW_GAME(State, .width = 320, .height = 180, .start = start, .update = update, .draw = draw,
        .before_reload = before_reload, .after_reload = register_version)
