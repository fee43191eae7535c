# For toolchains/web.cmake: builds with the scripts that wrap Emscripten's commands, since they set up its environment.
set(emscripten_variables CMAKE_C_COMPILER CMAKE_CXX_COMPILER CMAKE_AR CMAKE_RANLIB)
set(emscripten_names emcc em++ emar emranlib)
foreach(variable command IN ZIP_LISTS emscripten_variables emscripten_names)
    if(EXISTS "${emscripten_commands}/${command}${emscripten_ending}")
        set(${variable} "${emscripten_commands}/${command}${emscripten_ending}")
    endif()
endforeach()
