target_sources(tickwell PRIVATE
    camera.c collision.c menu_binding.c menu_draw.c menu_excerpt.c menu_input.c menu_layout.c menu_rows.c menu_settings.c movement.c
    movement_blocks.c movement_ray.c particles.c pause.c space.c)
