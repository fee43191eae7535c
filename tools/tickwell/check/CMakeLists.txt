target_sources(tickwell_command PRIVATE
    builds.c calls.c check.c code.c crash_or_hang.c desync.c divergence.c fields.c functions.c generators.c glyphs.c
    heap.c memory.c plays.c random_order.c report.c request.c strings.c translations.c trials.c)
if(TARGET tickwell_checked)
    add_dependencies(tickwell_command tickwell_checked)
endif()

option(TICKWELL_LIBDW "Let `tickwell check` read debug information, where libdw is installed" ON)
if(TICKWELL_LIBDW AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND PKG_CONFIG_FOUND)
    pkg_check_modules(TICKWELL_PC_libdw QUIET IMPORTED_TARGET GLOBAL libdw)
endif()
if(TICKWELL_LIBDW AND TARGET PkgConfig::TICKWELL_PC_libdw)
    target_sources(tickwell_command PRIVATE objects_libdw.c)
    target_link_libraries(tickwell_command PRIVATE PkgConfig::TICKWELL_PC_libdw)
else()
    target_sources(tickwell_command PRIVATE objects_none.c)
endif()
