target_sources(tickwell PRIVATE menu_draw.c menu_input.c menu_layout.c menu_rows.c menu_settings.c pause.c)
target_sources(tickwell PRIVATE camera.c collision.c particles.c space.c)
target_sources(tickwell PRIVATE movement.c movement_blocks.c movement_ray.c)
