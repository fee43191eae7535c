# What the `tickwell` command and the live host share, and no game needs. Each of them links its own build of the engine.
if(WIN32)
    set(system ${PROJECT_SOURCE_DIR}/src/platform/windows)
else()
    set(system ${PROJECT_SOURCE_DIR}/src/platform/posix)
endif()
add_library(tickwell_devtools_common STATIC
    build_feed.c c_tokens.c file_watcher.c
    ${system}/change_notifier.c ${system}/interrupt.c)
tickwell_set_warnings(tickwell_devtools_common)
target_include_directories(tickwell_devtools_common PUBLIC ${TICKWELL_INCLUDE_ROOTS} ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(tickwell_devtools_common PRIVATE $<TARGET_PROPERTY:tickwell,COMPILE_DEFINITIONS>)
