target_sources(tickwell PRIVATE
    deflate.c format.c
    picture.c bmp.c jpeg.c png.c png_encode.c png_rows.c tga.c
    aseprite.c aseprite_blend.c aseprite_parse.c aseprite_work.c
    sound.c ogg.c resample.c wav.c wav_encode.c)
target_link_libraries(tickwell PRIVATE tickwell_dep_jpeg tickwell_dep_libdeflate tickwell_dep_vorbis)
target_sources(tickwell PRIVATE xml.c)
target_link_libraries(tickwell PRIVATE tickwell_dep_expat)
target_sources(tickwell PRIVATE
    tmx.c tmx_attributes.c tmx_cells.c tmx_objects.c tmx_properties.c tmx_reader.c tmx_slabs.c tmx_tilesets.c
    tmx_unpack.c tmx_wang.c)
target_link_libraries(tickwell PRIVATE tickwell_dep_zstd)
target_sources(tickwell PRIVATE gif.c palette.c)
target_link_libraries(tickwell PRIVATE tickwell_dep_giflib)
target_sources(tickwell PRIVATE csv.c plurals.c po.c string_table.c table_csv.c table_po.c)
add_subdirectory(fonts)
