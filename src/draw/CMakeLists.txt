target_sources(tickwell PRIVATE font.c gfx.c glyphs.c layout.c list.c shapes.c smooth.c sprite.c text.c text_font.c)
target_sources(tickwell PRIVATE debug_camera.c map.c module.c)
target_sources(tickwell PRIVATE blit.c pixels.c raw_pixels.c)
