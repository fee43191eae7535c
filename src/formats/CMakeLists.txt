target_sources(tickwell PRIVATE
    format.c
    picture.c bmp.c jpeg.c jpeg_scan.c png.c png_encode.c tga.c
    aseprite.c aseprite_blend.c aseprite_parse.c
    sound.c ogg.c resample.c wav.c
    font.c font_kerning.c font_tables.c)
target_link_libraries(tickwell PRIVATE tickwell_dep_freetype tickwell_dep_stb tickwell_dep_vorbis)
tickwell_link_formats(tickwell all)
target_sources(tickwell PRIVATE xml.c)
target_link_libraries(tickwell PRIVATE tickwell_dep_expat)
