tickwell_add_test(mesh_drawing test_drawing.c ../assets/scratch.c ../draw/studio.c)
tickwell_add_test(mesh_loading test_loading.c ../assets/scratch.c)
foreach(topic drawing loading)
    _tickwell_describe(test_mesh_${topic} FORMATS all model)
    target_compile_definitions(test_mesh_${topic} PRIVATE
        WORK_DIR="${PROJECT_BINARY_DIR}/tests/work/mesh_${topic}" HAS_ASSIMP=$<BOOL:${TICKWELL_HAS_ASSIMP}>
        MODELS="${PROJECT_SOURCE_DIR}/examples/model_viewer/assets")
endforeach()
# AddressSanitizer looks for C++'s runtime as the program starts, and stops at Assimp's first exception without it.
if(CMAKE_C_FLAGS MATCHES "-fsanitize=.*address")
    target_link_options(test_mesh_loading PRIVATE LINKER:--push-state,--no-as-needed,-l:libstdc++.so.6,--pop-state)
endif()

if(NOT CMAKE_CROSSCOMPILING AND TARGET tickwell_command AND TICKWELL_HAS_ASSIMP)
    foreach(name command real_models)
        add_test(NAME mesh_${name} COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
        set_tests_properties(mesh_${name} PROPERTIES LABELS once TIMEOUT 600
            ENVIRONMENT "TICKWELL_COMMAND=$<TARGET_FILE:tickwell_command>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
    endforeach()
endif()
