if(NOT CMAKE_CROSSCOMPILING)
    add_test(NAME docs COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_docs.py ${CMAKE_C_COMPILER})
    set_tests_properties(docs PROPERTIES LABELS "native;once")
endif()
