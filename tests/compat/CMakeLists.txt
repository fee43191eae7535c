# Each folder holds what one release promised; see docs/compatibility.md.
if(CMAKE_CROSSCOMPILING OR NOT TICKWELL_GAMES OR NOT TICKWELL_PLATFORM STREQUAL linux)
    return()
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
file(GLOB releases CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(release ${releases})
    get_filename_component(release ${release} DIRECTORY)
    add_subdirectory(${release})
endforeach()

set(python /usr/bin/python3 -B)
add_test(NAME compat_interface COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_interface.py ${PROJECT_BINARY_DIR}/bin)
set_tests_properties(compat_interface PROPERTIES LABELS "native;once")
add_test(NAME compat_programs COMMAND ${PROJECT_SOURCE_DIR}/scripts/with-desktop
    ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_programs.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_tests_properties(compat_programs PROPERTIES LABELS desktop TIMEOUT 300)
