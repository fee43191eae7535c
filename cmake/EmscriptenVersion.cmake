# Refuses an Emscripten that would compile everything and then fail at the link, on a setting that it lacks.
if(EMSCRIPTEN_VERSION AND EMSCRIPTEN_VERSION VERSION_LESS 3.1.58)
    # So that the next attempt looks for a newer one.
    unset(TICKWELL_EMCC CACHE)
    message(FATAL_ERROR " Emscripten ${EMSCRIPTEN_VERSION} is too old: Tickwell needs 3.1.58 or newer.\n"
        " It is in ${EMSCRIPTEN_ROOT_PATH}.\n"
        " Put a newer emcc on PATH, or run: tickwell setup emscripten")
endif()
