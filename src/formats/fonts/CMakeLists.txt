target_sources(tickwell PRIVATE
    bmfont.c bmfont_read.c files.c opentype.c outlines.c pixel_grid.c scaling.c shaper.c tables.c)
target_link_libraries(tickwell PRIVATE tickwell_dep_freetype tickwell_dep_harfbuzz)
