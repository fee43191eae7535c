tickwell_add_test(ui main.c bench.c damage.c drag.c fields.c input.c layout.c local.c painting.c)
target_link_libraries(test_ui PRIVATE simulated_network)
