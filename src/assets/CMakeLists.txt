target_sources(tickwell PRIVATE
    animation.c cache.c data.c listings.c mounts.c mounts_find.c mounts_game.c names.c pictures.c preload.c sounds.c
    store.c user_files.c zip.c)
target_link_libraries(tickwell PRIVATE tickwell_dep_minizip)
if(NOT TARGET tickwell_dep_minizip)
    tickwell_system_library(minizip minizip zlib)
endif()
