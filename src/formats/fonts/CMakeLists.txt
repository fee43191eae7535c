target_sources(tickwell PRIVATE
    bmfont.c bmfont_read.c files.c gradients.c opentype.c outlines.c paints.c pixel_grid.c scaling.c shaper.c tables.c)
target_link_libraries(tickwell PRIVATE tickwell_dep_freetype tickwell_dep_harfbuzz)
