# tickwell_library(name ...) makes the target tickwell_dep_NAME out of the first of:
#
#   1. the system's library;
#   2. the source tree TICKWELL_SOURCE_<tree>, or else TICKWELL_SOURCES/<tree>;
#   3. the release that tickwell_release pinned for that tree.
#
# Nothing is downloaded or compiled until a target that links the library is built. Libraries are compiled from
# a list of their files, not by their own build systems, whose checks take minutes under Emscripten.
include(ExternalProject)
include(${CMAKE_CURRENT_LIST_DIR}/Notices.cmake)

option(TICKWELL_SYSTEM_LIBRARIES "Prefer the system's libraries to building them" ON)
set(TICKWELL_SOURCES "" CACHE PATH "A folder of the libraries' source trees: ogg, vorbis, zlib and so on")
set(TICKWELL_LIBRARY_CACHE "" CACHE PATH "Keeps compiled libraries between builds; empty it if their source changes")
set(TICKWELL_NOTICES ${PROJECT_BINARY_DIR}/lib/cmake/tickwell/notices CACHE INTERNAL "The libraries' licences")
file(MAKE_DIRECTORY ${TICKWELL_NOTICES})

# Without a sysroot, pkg-config would answer a cross build with the host's libraries.
set(tickwell_asks_system FALSE)
if(TICKWELL_SYSTEM_LIBRARIES AND NOT TICKWELL_SELF_CONTAINED AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_SYSROOT))
    find_package(PkgConfig QUIET)
    set(tickwell_asks_system ${PKG_CONFIG_FOUND})
endif()

function(tickwell_release tree url sha256)
    set_property(GLOBAL PROPERTY tickwell_release_${tree} URL ${url} URL_HASH SHA256=${sha256})
endfunction()

# Sets `root` to the source tree, and `download` to the target that must fetch it first, if one must.
function(_tickwell_find_tree tree)
    set(download "")
    if(TICKWELL_SOURCE_${tree})
        set(root ${TICKWELL_SOURCE_${tree}})
    elseif(TICKWELL_SOURCES AND IS_DIRECTORY ${TICKWELL_SOURCES}/${tree})
        set(root ${TICKWELL_SOURCES}/${tree})
    else()
        set(root ${PROJECT_BINARY_DIR}/libraries/${tree}/source)
        set(download tickwell_download_${tree})
    endif()
    # expat's repository keeps a level above what its release holds.
    if(NOT download AND IS_DIRECTORY ${root}/${tree}/lib)
        set(root ${root}/${tree})
    endif()
    if(download AND NOT TARGET ${download})
        if(POLICY CMP0135)
            cmake_policy(SET CMP0135 NEW)
        endif()
        get_property(release GLOBAL PROPERTY tickwell_release_${tree})
        ExternalProject_Add(${download} ${release} PREFIX ${PROJECT_BINARY_DIR}/libraries/${tree} SOURCE_DIR ${root}
            CONFIGURE_COMMAND "" BUILD_COMMAND "" INSTALL_COMMAND "" EXCLUDE_FROM_ALL ON)
    endif()
    set(root ${root} PARENT_SCOPE)
    set(download ${download} PARENT_SCOPE)
endfunction()

# Sets `cached` to where a library compiled by this compiler, with these flags and this recipe, is kept.
function(_tickwell_cached_name name recipe)
    string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
    file(SHA256 ${CMAKE_CURRENT_FUNCTION_LIST_FILE} method)
    set(compiler "${CMAKE_C_COMPILER} ${CMAKE_C_COMPILER_VERSION} ${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_COMPILER_TARGET}")
    string(MD5 key "${compiler} ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${config}} ${method} ${recipe}")
    set(cached ${TICKWELL_LIBRARY_CACHE}/${name}-${CMAKE_SYSTEM_NAME}-${key}${CMAKE_STATIC_LIBRARY_SUFFIX} PARENT_SCOPE)
endfunction()

function(_tickwell_compile target files definitions)
    add_library(${target} STATIC EXCLUDE_FROM_ALL ${files})
    set_target_properties(${target} PROPERTIES C_EXTENSIONS ON EXPORT_COMPILE_COMMANDS OFF)
    target_compile_definitions(${target} PRIVATE ${definitions})
    if(MSVC)
        target_compile_options(${target} PRIVATE /w)
    else()
        target_compile_options(${target} PRIVATE -w -ffunction-sections -fdata-sections -ffp-contract=off ${ARGN})
    endif()
endfunction()

# Copied under another name and then renamed, so that a build running beside this one never links half a file.
function(_tickwell_keep_in_cache target cached)
    string(MD5 unique ${PROJECT_BINARY_DIR})
    add_custom_command(TARGET ${target} POST_BUILD VERBATIM
        COMMAND ${CMAKE_COMMAND} -E make_directory ${TICKWELL_LIBRARY_CACHE}
        COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:${target}> ${cached}.${unique}
        COMMAND ${CMAKE_COMMAND} -E rename ${cached}.${unique} ${cached})
endfunction()

# tickwell_library(name PACKAGE pkg-config-name [TREE tree] FILES file... INCLUDES folder... [DEFINES private...]
#                  [PUBLIC_DEFINES public...] [OPTIONS flag...] [LINKS library...] [CONFIG header text...]
#                  [NOTICE file [start]])
#
# Paths are relative to the tree, which is `name` by default. CONFIG writes the headers that the library's own build
# would have made. NOTICE is its licence: a file, or a C comment in that file from the text `start` on.
function(tickwell_library name)
    cmake_parse_arguments(PARSE_ARGV 1 LIB "" "PACKAGE;TREE" "FILES;INCLUDES;DEFINES;PUBLIC_DEFINES;OPTIONS;LINKS;CONFIG;NOTICE")
    set(target tickwell_dep_${name})
    if(tickwell_asks_system)
        set(found TICKWELL_PC_${name})
        pkg_check_modules(${found} QUIET ${LIB_PACKAGE})
        if(${found}_FOUND)
            list(TRANSFORM LIB_LINKS PREPEND tickwell_dep_)
            add_library(${target} INTERFACE)
            # Headers are included as <NAME/header.h>, and only some versions of a library name the folder above those.
            set(folders ${${found}_INCLUDE_DIRS})
            list(TRANSFORM folders REPLACE "/${name}/?$" "")
            list(APPEND folders ${${found}_INCLUDE_DIRS})
            target_include_directories(${target} SYSTEM INTERFACE "$<BUILD_INTERFACE:${folders}>")
            target_compile_options(${target} INTERFACE ${${found}_CFLAGS_OTHER})
            target_link_libraries(${target} INTERFACE ${${found}_LDFLAGS} ${LIB_LINKS})
            return()
        endif()
    endif()

    if(NOT LIB_TREE)
        set(LIB_TREE ${name})
    endif()
    _tickwell_find_tree(${LIB_TREE})
    _tickwell_cached_name(${name} "${root} ${ARGN}")
    if(LIB_NOTICE)
        _tickwell_keep_notice(${name} "${root}" "${download}" ${LIB_NOTICE})
    endif()
    list(TRANSFORM LIB_FILES PREPEND ${root}/)
    list(TRANSFORM LIB_INCLUDES PREPEND ${root}/)
    list(TRANSFORM LIB_LINKS PREPEND tickwell_dep_)
    set(generated ${PROJECT_BINARY_DIR}/libraries/${name}/include)
    if(LIB_CONFIG)
        list(PREPEND LIB_INCLUDES ${generated})
    endif()
    while(LIB_CONFIG)
        list(POP_FRONT LIB_CONFIG header text)
        file(CONFIGURE OUTPUT ${generated}/${header} CONTENT "${text}")
    endwhile()

    # CMake orders a plain file on the link line only against other files, so a cached library must name those that
    # it needs, which must be cached too.
    set(linked_archives "")
    foreach(link IN LISTS LIB_LINKS)
        get_target_property(archive ${link} TICKWELL_ARCHIVE)
        list(APPEND linked_archives ${archive})
    endforeach()

    set(scope PUBLIC)
    if(download)
        add_custom_command(OUTPUT ${LIB_FILES} COMMAND ${CMAKE_COMMAND} -E touch_nocreate ${LIB_FILES}
            DEPENDS ${download} COMMENT "Unpacked ${name}")
        _tickwell_compile(${target} "${LIB_FILES}" "${LIB_DEFINES}" ${LIB_OPTIONS})
        add_dependencies(${target} ${download})
    elseif(TICKWELL_LIBRARY_CACHE AND EXISTS ${cached} AND NOT linked_archives MATCHES "-NOTFOUND")
        set(scope INTERFACE)
        add_library(${target} INTERFACE)
        set_target_properties(${target} PROPERTIES TICKWELL_ARCHIVE ${cached})
        foreach(archive ${cached} ${linked_archives})
            get_filename_component(file ${archive} NAME)
            target_link_libraries(${target} INTERFACE
                $<BUILD_INTERFACE:${archive}> $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/lib/tickwell/${file}>)
        endforeach()
    else()
        _tickwell_compile(${target} "${LIB_FILES}" "${LIB_DEFINES}" ${LIB_OPTIONS})
        if(TICKWELL_LIBRARY_CACHE)
            _tickwell_keep_in_cache(${target} ${cached})
        endif()
    endif()
    target_include_directories(${target} SYSTEM ${scope} "$<BUILD_INTERFACE:${LIB_INCLUDES}>")
    target_compile_definitions(${target} ${scope} ${LIB_PUBLIC_DEFINES})
    target_link_libraries(${target} ${scope} ${LIB_LINKS})
endfunction()

# tickwell_header_library(name header... NOTICE start): as above, for a library that is only headers, with its licence
# in the first. The system's suit any target, but they are reached through a folder of their own so that the rest of
# /usr/include stays out.
function(tickwell_header_library name first_header)
    cmake_parse_arguments(PARSE_ARGV 2 LIB "" "NOTICE" "")
    set(download "")
    set(target tickwell_dep_${name})
    add_library(${target} INTERFACE)
    if(TICKWELL_SYSTEM_LIBRARIES)
        find_path(TICKWELL_${name}_INCLUDE ${first_header} PATHS /usr/local/include /usr/include
            PATH_SUFFIXES ${name} NO_CMAKE_FIND_ROOT_PATH)
    endif()
    if(TICKWELL_SYSTEM_LIBRARIES AND TICKWELL_${name}_INCLUDE)
        set(root ${PROJECT_BINARY_DIR}/libraries/${name}/include)
        foreach(header ${first_header} ${LIB_UNPARSED_ARGUMENTS})
            configure_file(${TICKWELL_${name}_INCLUDE}/${header} ${root}/${header} COPYONLY)
        endforeach()
    else()
        _tickwell_find_tree(${name})
        if(download)
            file(MAKE_DIRECTORY ${root})
            add_dependencies(${target} ${download})
        endif()
    endif()
    _tickwell_keep_notice(${name} "${root}" "${download}" ${first_header} "${LIB_NOTICE}")
    target_include_directories(${target} SYSTEM INTERFACE $<BUILD_INTERFACE:${root}>)
endfunction()
