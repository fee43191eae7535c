target_sources(tickwell PRIVATE
    bitmap.c blit.c cut.c debug_marks.c font.c fit.c kept.c link.c kept_drafts.c map.c map_changes.c map_grid.c map_properties.c map_shapes.c
    map_tiles.c terrain.c terrain_sheets.c tile_runs.c wang.c)
