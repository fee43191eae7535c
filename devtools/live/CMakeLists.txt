if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT MINGW)
    return()
endif()

# The host checks a game's calls as a debug build does, which in an optimised build takes a second copy of the engine.
include(CMakeDependentOption)
cmake_dependent_option(TICKWELL_LIVE_CHECKS "Compile the engine again for tickwell run, with debug mode" ON
    "NOT CMAKE_CROSSCOMPILING;NOT CMAKE_BUILD_TYPE STREQUAL Debug" OFF)
set(engine tickwell)
set(library_folder ${PROJECT_BINARY_DIR}/lib/tickwell)
if(TICKWELL_LIVE_CHECKS)
    set(engine tickwell_checked)
    get_target_property(sources tickwell SOURCES)
    string(REPLACE "$<CONFIG:Debug>" 1 sources "${sources}")
    add_library(tickwell_checked STATIC ${sources})
    list(FILTER sources EXCLUDE REGEX TARGET_OBJECTS)
    foreach(source IN LISTS sources)
        foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FLAGS INCLUDE_DIRECTORIES)
            get_property(value SOURCE ${source} TARGET_DIRECTORY tickwell PROPERTY ${property})
            set_property(SOURCE ${source} PROPERTY ${property} ${value})
        endforeach()
    endforeach()
    foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FEATURES LINK_LIBRARIES)
        foreach(kind ${property} INTERFACE_${property})
            get_property(value TARGET tickwell PROPERTY ${kind})
            set_property(TARGET tickwell_checked PROPERTY ${kind} "${value}")
        endforeach()
    endforeach()
    target_link_options(tickwell_checked INTERFACE $<TARGET_PROPERTY:tickwell,INTERFACE_LINK_OPTIONS>)
    target_compile_definitions(tickwell_checked PUBLIC TW_DEBUG)
    # `tickwell check` links it too, if it is there.
    set_target_properties(tickwell_checked PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${library_folder})
    install(TARGETS tickwell_checked ARCHIVE DESTINATION lib/tickwell)
else()
    file(REMOVE ${library_folder}/libtickwell_checked.a)
endif()

add_executable(tickwell_live
    crash.c edits.c game_library.c host.c main.c match_edits.c match_swap.c player_window.c reload.c troubles.c
    watchdog.c
    ${PROJECT_SOURCE_DIR}/src/platform/$<IF:$<PLATFORM_ID:Windows>,windows,linux>/code_fence.c)
tickwell_set_warnings(tickwell_live)
set_target_properties(tickwell_live PROPERTIES
    OUTPUT_NAME tickwell-live ENABLE_EXPORTS ON ARCHIVE_OUTPUT_DIRECTORY ${library_folder})
target_link_libraries(tickwell_live PRIVATE tickwell_devtools_common
    -Wl,--whole-archive $<TARGET_FILE:${engine}> -Wl,--no-whole-archive ${engine})
_tickwell_describe(tickwell_live FORMATS all model)
if(TARGET tickwell_fields)
    add_dependencies(tickwell_live tickwell_fields)
endif()

if(WIN32)
    target_link_options(tickwell_live PRIVATE LINKER:--export-all-symbols)
    install(TARGETS tickwell_live RUNTIME DESTINATION bin ARCHIVE DESTINATION lib/tickwell)
    return()
endif()

# ELF has no import libraries, so a game links to one of empty functions. That is never loaded: the host answers to its
# name.
target_link_options(tickwell_live PRIVATE LINKER:-soname,libtickwell-live.so)
set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.c)
add_custom_command(OUTPUT ${exports} DEPENDS tickwell_live ListExports.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -D NM=${CMAKE_NM} -D PROGRAM=$<TARGET_FILE:tickwell_live> -D OUTPUT=${exports}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/ListExports.cmake)
add_library(tickwell_live_imports SHARED ${exports})
target_compile_options(tickwell_live_imports PRIVATE -O0 -g0 -fno-sanitize=all)
set_target_properties(tickwell_live_imports PROPERTIES
    OUTPUT_NAME tickwell-live LIBRARY_OUTPUT_DIRECTORY ${library_folder})
install(TARGETS tickwell_live tickwell_live_imports RUNTIME DESTINATION bin LIBRARY DESTINATION lib/tickwell)
