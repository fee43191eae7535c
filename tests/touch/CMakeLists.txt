tickwell_add_test(touch_input gestures.c main.c match.c pad.c)
target_link_libraries(test_touch_input PRIVATE simulated_network)
