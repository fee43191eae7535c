add_library(simulated_network STATIC EXCLUDE_FROM_ALL machines.c network.c)
target_include_directories(simulated_network PUBLIC .. ${TICKWELL_INCLUDE_ROOTS})
target_link_libraries(simulated_network PUBLIC tickwell)

foreach(topic match room seeded stream)
    tickwell_add_test(net_${topic} ${topic}_test.c)
    target_link_libraries(test_net_${topic} PRIVATE simulated_network)
endforeach()
add_test(NAME net_seeded_thousands COMMAND test_net_seeded 2000)
set_tests_properties(net_seeded_thousands PROPERTIES LABELS "once;native" TIMEOUT 600)

if(NOT EMSCRIPTEN)
    tickwell_add_test(net_sealed sealed_test.c)
endif()
