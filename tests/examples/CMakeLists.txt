# A picture test for each example that has a NAME.json here. README.md says how to add one.
if(CMAKE_CROSSCOMPILING OR NOT TICKWELL_GAMES)
    return()
endif()
find_program(TICKWELL_PYTHON python3 HINTS /usr/bin NO_CMAKE_FIND_ROOT_PATH REQUIRED)

file(GLOB shots CONFIGURE_DEPENDS *.json)
foreach(shot ${shots})
    get_filename_component(name ${shot} NAME_WE)
    if(TARGET ${name})
        add_test(NAME example_${name} COMMAND
            ${TICKWELL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/pictures.py $<TARGET_FILE:${name}>)
        set_tests_properties(example_${name} PROPERTIES LABELS "native;once" SKIP_RETURN_CODE 77 TIMEOUT 300)
    endif()
endforeach()
