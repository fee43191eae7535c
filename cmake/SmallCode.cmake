# Keeps optimised games small. Most of the engine runs once, or once a frame, so it is compiled for size; only what
# loops over pixels, samples, sprites or state is compiled for speed. tests/size holds the result to its limits.
if(MSVC)
    return()
endif()

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND NOT EMSCRIPTEN)
    target_link_options(tickwell INTERFACE -Wl,--gc-sections)
endif()
if(NOT CMAKE_C_FLAGS_RELEASE MATCHES "-O[23]")
    return()
endif()

# A debugger reads the same tables from the debug information, and no C++ exception may pass through the engine.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_compile_options(tickwell PRIVATE $<$<CONFIG:Release>:-fno-asynchronous-unwind-tables>)
endif()

get_target_property(sources tickwell SOURCES)
set(cold ${sources})
set(folders "assets|app|local|run|platform|platform/[a-z]+|render/gl")
set(files "accents|actions|audio|controls|cut|format|mixer|option_text|options|png_encode|save[a-z_]*|stream|xml")
if(EMSCRIPTEN)
    # A download counts for more here, and the browser optimises the code again.
    target_compile_options(tickwell PRIVATE $<$<CONFIG:Release>:-Os>)
    string(APPEND folders "|sim")
    string(APPEND files "|bitmap|buffer|core|draw/font|draw/shapes|elementary|files|gfx|glyphs|hash|limiter|list|math"
        "|memory|picture|plan|quads|random|raw_pixels|resample|sheets|show|soft|sort|sound|stage|text|values|voice"
        "|wav_encode")
endif()
list(FILTER cold INCLUDE REGEX "/src/(${folders})/[^/]+$|/(${files})\\.c$")
list(FILTER cold EXCLUDE REGEX "/(atlas|synth|web/window|window_pixels)\\.c$")
set_property(SOURCE ${cold} TARGET_DIRECTORY tickwell APPEND PROPERTY COMPILE_OPTIONS
    $<$<CONFIG:Release>:$<IF:$<BOOL:${EMSCRIPTEN}>,-Oz,-Os>>)
