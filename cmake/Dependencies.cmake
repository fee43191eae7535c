# Each third-party library becomes a target named tickwell_dep_NAME.
find_package(PkgConfig REQUIRED)

function(tickwell_system_library name)
    pkg_check_modules(TICKWELL_PC_${name} REQUIRED QUIET IMPORTED_TARGET GLOBAL ${ARGN})
    add_library(tickwell_dep_${name} ALIAS PkgConfig::TICKWELL_PC_${name})
endfunction()

function(tickwell_header_library name header)
    find_path(TICKWELL_${name}_INCLUDE ${header} PATH_SUFFIXES ${name} REQUIRED)
    add_library(tickwell_dep_${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(tickwell_dep_${name} INTERFACE ${TICKWELL_${name}_INCLUDE})
endfunction()

tickwell_header_library(xxhash xxhash.h)
tickwell_header_library(stb stb_image.h)
tickwell_system_library(vorbis vorbisfile)
