if(CMAKE_CROSSCOMPILING OR NOT TARGET tickwell_command OR NOT TARGET PkgConfig::TICKWELL_PC_libdw)
    return()
endif()
find_program(TICKWELL_PYTHON python3 HINTS /usr/bin NO_CMAKE_FIND_ROOT_PATH REQUIRED)

# The command as it is on Windows and macOS. It stands beside the real one, since that is how it finds the engine.
set(tool ${PROJECT_SOURCE_DIR}/tools/tickwell)
add_executable(tickwell_without_libdw ${tool}/check/objects_none.c
    $<FILTER:$<TARGET_OBJECTS:tickwell_command>,EXCLUDE,objects_libdw>)
target_include_directories(tickwell_without_libdw PRIVATE ${TICKWELL_INCLUDE_ROOTS})
target_link_libraries(tickwell_without_libdw PRIVATE $<TARGET_PROPERTY:tickwell_command,LINK_LIBRARIES>)
add_dependencies(tickwell_without_libdw tickwell_command)

foreach(name faults games memory online random_order translations)
    add_test(NAME check_${name} COMMAND ${TICKWELL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(check_${name} PROPERTIES LABELS "native;once" TIMEOUT 900 ENVIRONMENT
        "TICKWELL_COMMAND=$<TARGET_FILE:tickwell_command>;TICKWELL_WITHOUT_LIBDW=$<TARGET_FILE:tickwell_without_libdw>")
endforeach()
