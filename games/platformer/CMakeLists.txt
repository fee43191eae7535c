tickwell_add_game(platformer TIMELINE ON
    src/assets.c src/draw_screens.c src/draw_world.c src/effects.c src/enemies.c src/fox.c src/main.c
    src/progress.c src/rules.c src/tiles.c src/world.c)
tickwell_set_warnings(platformer)
