add_library(tickwell STATIC)
add_library(tickwell::tickwell ALIAS tickwell)
tickwell_set_warnings(tickwell)
target_include_directories(tickwell PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${TICKWELL_INCLUDE_ROOTS})
target_compile_features(tickwell PUBLIC c_std_11)
target_compile_definitions(tickwell PUBLIC $<$<CONFIG:Debug>:TW_DEBUG>)
if(MSVC)
    target_compile_options(tickwell PUBLIC /fp:precise /utf-8 PRIVATE /experimental:c11atomics)
    target_compile_definitions(tickwell PRIVATE _CRT_SECURE_NO_WARNINGS)
else()
    # A fused multiply-add rounds once where other targets round twice, so a game must not get one either.
    target_compile_options(tickwell PUBLIC -ffp-contract=off PRIVATE -fno-math-errno -ffunction-sections -fdata-sections)
    target_link_libraries(tickwell PUBLIC m)
endif()
if(EMSCRIPTEN)
    # A download counts for more here, and the browser optimises the code again.
    target_compile_options(tickwell PRIVATE $<$<CONFIG:Release>:-Os>)
elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(tickwell INTERFACE -Wl,--gc-sections)
endif()

foreach(layer base data sim draw formats platform assets language audio render run local net app online)
    add_subdirectory(${layer})
endforeach()

# The description of a program that links the engine and has none of its own: it gets every format, and no tools. The
# condition is about the program that is being linked, so each has exactly one description.
add_library(tickwell_plain_program STATIC)
_tickwell_describe(tickwell_plain_program FORMATS all)
target_link_libraries(tickwell_plain_program PRIVATE tickwell)
target_link_libraries(tickwell INTERFACE
    "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:TICKWELL_DESCRIPTION>>>:$<TARGET_NAME:tickwell_plain_program>>")
# Likewise its field table, if it has one.
target_link_libraries(tickwell INTERFACE $<TARGET_PROPERTY:TICKWELL_FIELDS>)
