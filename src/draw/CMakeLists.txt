target_sources(tickwell PRIVATE
    debug_camera.c font.c gfx.c glyphs.c input_wishes.c layout.c list.c map.c module_items.c pixels.c raw_pixels.c shapes.c smooth.c
    sprite.c text.c text_font.c)
