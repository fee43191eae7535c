if(TICKWELL_GAMES)
    include(shooter.cmake)
endif()
