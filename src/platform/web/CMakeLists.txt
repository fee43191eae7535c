target_sources(tickwell PRIVATE backend.c input.c os.c window.c ../posix/files.c ../posix/rename.c)
target_compile_options(tickwell PUBLIC -msimd128)

# In the order in which they run. page.js starts things, so it is last.
set(scripts events gamepads keyboard pointer display speaker storage loader overlay page)
list(TRANSFORM scripts REPLACE .+ ${CMAKE_CURRENT_SOURCE_DIR}/js/\\0.js)
set(bridge ${CMAKE_CURRENT_SOURCE_DIR}/js/bridge.js)
set_property(TARGET tickwell APPEND PROPERTY INTERFACE_LINK_DEPENDS ${scripts} ${bridge})
list(TRANSFORM scripts PREPEND --pre-js=)

target_link_options(tickwell INTERFACE
    -sENVIRONMENT=web,node
    -sEXIT_RUNTIME -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sFORCE_FILESYSTEM
    # The default of 64 KiB is too little for code that was written on a desktop.
    -sSTACK_SIZE=8MB
    -sINCOMING_MODULE_JS_API=arguments,thisProgram,print,printErr,onExit,onAbort,instantiateWasm,preRun
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
    -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0 -sGL_POOL_TEMP_BUFFERS=0 -sGL_EMULATE_GLES_VERSION_STRING_FORMAT=0
    # The bridge changes how the second of these starts, so it must follow them.
    -lnodefs.js -lnoderawfs.js --js-library=${bridge}
    ${scripts})
