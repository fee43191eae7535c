tickwell_add_test(containers_vector vector_test.c)
tickwell_add_test(containers_dictionary dictionary_test.c)
tickwell_add_test(containers_bytes bytes_test.c)
tickwell_add_test(containers_collect collect_test.c)
tickwell_add_test(containers_model model_test.c model.c)
tickwell_add_test(containers_smoothing smoothing_test.c)

# The linker's --wrap is what lets an allocation fail.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
    tickwell_add_test(containers_faults faults_test.c model.c LABELS native)
    target_link_options(test_containers_faults PRIVATE LINKER:--wrap=tw_alloc_at LINKER:--wrap=tw_resize_at)
endif()
