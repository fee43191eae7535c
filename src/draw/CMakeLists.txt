target_sources(tickwell PRIVATE
    debug_camera.c font.c gfx.c glyphs.c input_wishes.c list.c map.c module_items.c pixels.c raw_pixels.c shapes.c smooth.c
    sprite.c)
add_subdirectory(text)
