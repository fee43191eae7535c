# TICKWELL_TOOLS is the user's cache, where scripts/toolchain installs things.
if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
    file(TO_CMAKE_PATH "$ENV{XDG_CACHE_HOME}/tickwell" TICKWELL_TOOLS)
elseif(CMAKE_HOST_WIN32)
    file(TO_CMAKE_PATH "$ENV{LOCALAPPDATA}/tickwell" TICKWELL_TOOLS)
else()
    set(TICKWELL_TOOLS $ENV{HOME}/.cache/tickwell)
endif()
