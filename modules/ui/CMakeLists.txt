target_sources(tickwell PRIVATE
    menu_binding.c menu_draw.c menu_excerpt.c menu_input.c menu_layout.c menu_rows.c menu_settings.c pause.c)
