tickwell_add_game(shooter TIMELINE ON
    src/assets.c src/autopilot.c src/boss.c src/bullets.c src/draw.c src/draw_blasts.c src/draw_hud.c
    src/draw_players.c src/draw_screens.c src/draw_space.c src/draw_world.c src/effects.c src/enemies.c
    src/formations.c src/main.c src/pickups.c src/rules.c src/scores.c src/seats.c src/ship.c src/team.c
    src/weapons.c src/world.c)
tickwell_set_warnings(shooter)
