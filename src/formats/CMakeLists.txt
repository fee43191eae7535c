target_sources(tickwell PRIVATE font.c font_kerning.c font_tables.c format.c ogg.c picture.c png.c png_encode.c sound.c wav.c)
target_link_libraries(tickwell PRIVATE tickwell_dep_freetype tickwell_dep_stb tickwell_dep_vorbis)
tickwell_link_formats(tickwell all)
target_sources(tickwell PRIVATE resample.c)
