tickwell_add_game(asteroids TIMELINE ON
    src/assets.c src/collisions.c src/draw.c src/draw_hud.c src/draw_instruments.c src/draw_markers.c
    src/draw_screens.c src/draw_world.c src/effects.c src/main.c src/pilot.c src/rocks.c src/rules.c src/saucers.c
    src/seats.c src/ship.c src/team.c src/views.c src/world.c)
tickwell_set_warnings(asteroids)
