# CTest reads this as it starts.
if("$ENV{TICKWELL_CORPUS}" STREQUAL "")
    message("TICKWELL_CORPUS is not set, so the tests that read public test files are left out.")
endif()
