# A game pays only for what it uses. The limits are for an optimised build, by gcc against the system's libraries or for
# the web. Clang makes about 5% more code of the same source.
if(TICKWELL_GAMES AND CMAKE_BUILD_TYPE STREQUAL "Release")
    if(EMSCRIPTEN)
        add_test(NAME size_of_hello COMMAND ${PROJECT_SOURCE_DIR}/scripts/size $<TARGET_FILE:hello> 150000)
    elseif(TICKWELL_PLATFORM STREQUAL "linux" AND TICKWELL_PC_expat_FOUND AND NOT CMAKE_CROSSCOMPILING
           AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
        add_test(NAME size_of_hello COMMAND ${PROJECT_SOURCE_DIR}/scripts/size $<TARGET_FILE:hello> 300000)
    endif()
endif()
