# TICKWELL_TOOLS is where scripts/toolchain installs things.
if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(TICKWELL_TOOLS $ENV{XDG_CACHE_HOME}/tickwell)
else()
    set(TICKWELL_TOOLS $ENV{HOME}/.cache/tickwell)
endif()
