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
        set_tests_properties(example_${name} PROPERTIES LABELS "native;once" TIMEOUT 300)
    endif()
endforeach()

tickwell_add_test(split_screen split_screen_test.c)
add_test(NAME split_screen_sound COMMAND
    ${TICKWELL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/split_screen_sound.py $<TARGET_FILE:split_screen>)
set_tests_properties(split_screen_sound PROPERTIES LABELS "native;once" TIMEOUT 300)
