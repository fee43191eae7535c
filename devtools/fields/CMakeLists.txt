# tickwell-fields. As a part of another project, and in a cross build, FieldsProgram.cmake compiles it for the host.
if(PROJECT_IS_TOP_LEVEL AND NOT EMSCRIPTEN AND (TICKWELL_GAMES OR NOT (CMAKE_CROSSCOMPILING OR TICKWELL_FIELDS_PROGRAM)))
    add_library(tickwell_fields_parts STATIC
        attributes.c constants.c counting.c cursor.c declarations.c declarators.c directives.c evidence.c expressions.c
        hashes.c initialisers.c namespaces.c operands.c output.c records.c redeclare.c roots.c rows.c scopes.c sizes.c
        specifiers.c statements.c support.c tokens.c types.c)
    target_include_directories(tickwell_fields_parts PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/devtools)
    add_executable(tickwell_fields main.c)
    target_link_libraries(tickwell_fields PRIVATE tickwell_fields_parts)
    set_target_properties(tickwell_fields PROPERTIES OUTPUT_NAME tickwell-fields)
    tickwell_set_warnings(tickwell_fields_parts)
    tickwell_set_warnings(tickwell_fields)
    if(MSVC)
        target_compile_definitions(tickwell_fields_parts PUBLIC _CRT_SECURE_NO_WARNINGS)
    endif()
    install(TARGETS tickwell_fields RUNTIME DESTINATION bin)
endif()

# The engine's own table. Nothing builds the first library: it says how to read the types.
add_library(tickwell_engine OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/src/sim/fields/engine_types.c)
target_include_directories(tickwell_engine PRIVATE ${PROJECT_SOURCE_DIR}/include ${TICKWELL_INCLUDE_ROOTS})
_tickwell_add_table(tickwell_engine OBJECT tw_engine_fields --only tw_engine_state --only tw_process_state)
target_sources(tickwell PRIVATE $<TARGET_OBJECTS:tickwell_table_tickwell_engine>)
