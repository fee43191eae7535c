# What `cmake --install` and CPack deliver. Every path in it is relative, so an install can be moved.
#
#     bin/                  the `tickwell` command, and on Linux the relay, whose unit is in lib/systemd/system/
#     include/, lib/        the headers, the compiled engine, its CMake package and its pkg-config file
#     share/tickwell/       the engine's source, for other compilers, targets and build types
#
# It follows Package.cmake, and uses its variables.
set(summary "2D game engine in C in which every run can be replayed, rewound and edited live")

install(TARGETS tickwell EXPORT tickwell ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
list(REMOVE_ITEM exported tickwell)
install(TARGETS ${exported} EXPORT tickwell ARCHIVE DESTINATION lib/tickwell)
foreach(target IN LISTS exported)
    get_target_property(archive ${target} TICKWELL_ARCHIVE)
    if(archive)
        install(FILES ${archive} DESTINATION lib/tickwell)
    endif()
endforeach()
install(DIRECTORY include/ DESTINATION include)

install(EXPORT tickwell NAMESPACE tickwell:: FILE targets.cmake DESTINATION ${package}/${variant})
install(FILES ${built_package}/${variant}/identity.txt DESTINATION ${package}/${variant})
install(FILES ${built_package}/tickwell-config.cmake ${built_package}/tickwell-config-version.cmake DESTINATION ${package})
install(DIRECTORY ${TICKWELL_NOTICES} DESTINATION ${package})
# Both builds of the engine have one file name, so an earlier install of the other must not be believed.
install(CODE "file(REMOVE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${package}/${other_variant}/identity.txt\")")

install(FILES CMakeLists.txt LICENSE DESTINATION share/tickwell)
install(DIRECTORY cmake devtools include modules src templates DESTINATION share/tickwell PATTERN art EXCLUDE)
# With these, another build of the engine needs no download, and for this compiler does not compile HarfBuzz again.
install(DIRECTORY "${TICKWELL_HARFBUZZ_SOURCE}/src" DESTINATION share/tickwell/libraries/harfbuzz
    FILES_MATCHING REGEX "\\.(cc|hh|h)$" REGEX "/(test[^/]*|graph|ms-use|hb-subset[^/]*\\.cc)$" EXCLUDE)
install(FILES "${TICKWELL_HARFBUZZ_SOURCE}/COPYING" DESTINATION share/tickwell/libraries/harfbuzz)
install(FILES "${TICKWELL_HARFBUZZ_ARCHIVE}" DESTINATION lib/tickwell OPTIONAL)
install(PROGRAMS scripts/download scripts/toolchain scripts/wine DESTINATION share/tickwell/scripts)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/tickwell)
install(FILES LICENSE DESTINATION share/doc/tickwell RENAME copyright)
install(DIRECTORY docs examples DESTINATION share/doc/tickwell PATTERN art EXCLUDE)

# Appends to `flags` what links `target`, in the order that a linker needs, with repeats.
function(_tickwell_list_link_flags target)
    get_target_property(type ${target} TYPE)
    get_target_property(archive ${target} TICKWELL_ARCHIVE)
    if(archive)
        get_filename_component(archive ${archive} NAME)
        list(APPEND flags "\${libdir}/tickwell/${archive}")
    elseif(type STREQUAL "STATIC_LIBRARY")
        list(APPEND flags -l${target})
    endif()
    get_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    list(TRANSFORM links REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1")
    list(FILTER links EXCLUDE REGEX "^(\\$<|::@)")
    foreach(link IN LISTS links)
        if(TARGET ${link})
            _tickwell_list_link_flags(${link})
        elseif(link MATCHES "^[-/]")
            list(APPEND flags ${link})
        else()
            list(APPEND flags -l${link})
        endif()
    endforeach()
    set(flags ${flags} PARENT_SCOPE)
endfunction()

if(NOT MSVC AND NOT EMSCRIPTEN)
    # The engine and the description refer to each other, and pkg-config drops a library that is named twice.
    set(symbol tw_this_program)
    if(APPLE)
        string(PREPEND symbol _)
    endif()
    set(flags -Wl,-u,${symbol} -ltickwell_plain_program)
    _tickwell_list_link_flags(tickwell)
    list(REVERSE flags)
    list(REMOVE_DUPLICATES flags)
    list(REVERSE flags)
    if(MINGW)
        list(APPEND flags -static)
    endif()
    list(JOIN flags " " flags)
    file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/$<CONFIG>/tickwell.pc CONTENT "prefix=\${pcfiledir}/../..
libdir=\${prefix}/lib

Name: Tickwell
Description: ${summary}
Version: ${PROJECT_VERSION}
Cflags: -I\${prefix}/include -ffp-contract=off$<$<CONFIG:Debug>: -DTW_DEBUG>
Libs: -L\${libdir} -L\${libdir}/tickwell ${flags}
")
    install(FILES ${PROJECT_BINARY_DIR}/$<CONFIG>/tickwell.pc DESTINATION lib/pkgconfig)
endif()

set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${summary}")
set(CPACK_PACKAGE_VENDOR "The Tickwell authors")
set(CPACK_PACKAGE_CONTACT "The Tickwell authors")
set(CPACK_PACKAGE_DESCRIPTION "The library, its headers and source, and the tickwell command,
which makes, runs, checks and ships games for Linux, Windows and the web.")
string(TOLOWER "tickwell-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR "")
find_program(TICKWELL_SHLIBDEPS dpkg-shlibdeps NO_CMAKE_FIND_ROOT_PATH)
if(WIN32)
    set(CPACK_GENERATOR ZIP)
elseif(TICKWELL_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
    set(CPACK_GENERATOR TGZ DEB)
else()
    set(CPACK_GENERATOR TGZ)
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What it takes to build a game, and the engine from its source. dpkg-shlibdeps adds what the command links.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
    "gcc | c-compiler" "g++ | c++-compiler" libc6-dev "cmake (>= 3.21)" "ninja-build | make" pkg-config dpkg-dev valgrind
    libdeflate-dev libexpat1-dev libfreetype-dev libgif-dev libjpeg-dev libminizip-dev libutf8proc-dev
    libsodium-dev libvorbis-dev libxxhash-dev libzstd-dev zlib1g-dev
    libasound2-dev libegl-dev libgl-dev libx11-dev libxcursor-dev libxext-dev libxi-dev libxrandr-dev)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libassimp-dev, libasound2-plugins, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ccache, clang, g++-mingw-w64-x86-64-win32, wine")
include(CPack)
