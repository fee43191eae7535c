target_sources(tickwell PRIVATE
    affine.c model.c model_check.c pose.c texture.c
    bsp.c files.c import.c md3.c open.c quake.c quake_scripts.c stored.c
    draw.c gl.c made.c raster_band.c raster_plan.c scenery.c soft.c)

# Only Assimp's headers are used here. Its library is loaded by the program, if and when it reads such a file.
option(TICKWELL_ASSIMP "Import OBJ, glTF and 3DS through Assimp, if it is installed" ON)
if(TICKWELL_ASSIMP AND NOT CMAKE_CROSSCOMPILING AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    find_package(PkgConfig QUIET)
    if(PKG_CONFIG_FOUND)
        pkg_check_modules(TICKWELL_PC_assimp QUIET assimp>=5.2)
    endif()
endif()
if(TICKWELL_ASSIMP AND TICKWELL_PC_assimp_FOUND AND TICKWELL_PC_assimp_VERSION MATCHES "^([0-9]+)\\.([0-9]+)")
    set(importer assimp.c assimp_clips.c assimp_scene.c)
    target_sources(tickwell PRIVATE ${importer})
    set_source_files_properties(${importer} TARGET_DIRECTORY tickwell PROPERTIES
        COMPILE_DEFINITIONS
            "TW_ASSIMP_MAJOR=${CMAKE_MATCH_1};TW_ASSIMP_MINOR=${CMAKE_MATCH_2};TW_ASSIMP_LIBRARY=\"libassimp.so.${CMAKE_MATCH_1}\""
        COMPILE_OPTIONS "-idirafter;${TICKWELL_PC_assimp_INCLUDEDIR}")
    set(TICKWELL_HAS_ASSIMP ON CACHE INTERNAL "")
else()
    target_sources(tickwell PRIVATE assimp_none.c)
    set(TICKWELL_HAS_ASSIMP OFF CACHE INTERNAL "")
endif()
