if(NOT CMAKE_CROSSCOMPILING)
    add_test(NAME include_rules COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_include_rules.py)
    set_tests_properties(include_rules PROPERTIES LABELS "native;once")
endif()
