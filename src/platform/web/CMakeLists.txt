target_sources(tickwell PRIVATE address_space.c backend.c entry.c input.c os.c own_loop.c window.c words.c
    ../posix/files.c ../posix/rename.c)
target_compile_options(tickwell PUBLIC -msimd128)

# window.c offers the GL functions that the renderer lists, and no others.
set(gl_list ${PROJECT_SOURCE_DIR}/src/render/gl/api.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${gl_list})
file(READ ${gl_list} gl_functions)
string(REGEX MATCHALL " F\\([^,]+, [A-Za-z0-9]+" gl_functions "${gl_functions}")
list(TRANSFORM gl_functions REPLACE ".*, (.*)" "GL_FUNCTION(gl\\1)")
list(JOIN gl_functions "\n" gl_functions)
file(CONFIGURE OUTPUT gl_functions.inc CONTENT "${gl_functions}\n")
target_include_directories(tickwell PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# In the order in which they run. page.js starts things, so it is last.
set(scripts events gamepads keyboard pointer fingers text_mirror entry clipboard input cursor drops links display speaker
    storage tabs loader words overlay toolbar page)
list(TRANSFORM scripts REPLACE .+ ${CMAKE_CURRENT_SOURCE_DIR}/js/\\0.js)
set(bridge ${CMAKE_CURRENT_SOURCE_DIR}/js/bridge.js)
set(rtc ${CMAKE_CURRENT_SOURCE_DIR}/js/rtc.js)
set(scope ${CMAKE_CURRENT_SOURCE_DIR}/js/scope)
set_property(TARGET tickwell APPEND PROPERTY INTERFACE_LINK_DEPENDS ${scripts} ${bridge} ${rtc} ${scope}.start ${scope}.end)
list(TRANSFORM scripts PREPEND --pre-js=)

target_link_options(tickwell INTERFACE
    -sENVIRONMENT=web,node
    -sEXIT_RUNTIME -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sFORCE_FILESYSTEM
    -sMALLOC=emmalloc -sTEXTDECODER=2 -sHTML5_SUPPORT_DEFERRING_USER_SENSITIVE_REQUESTS=0 -sPOLYFILL=0 -sGL_TRACK_ERRORS=0
    # The default of 64 KiB is too little for code that was written on a desktop.
    -sSTACK_SIZE=8MB
    -sINCOMING_MODULE_JS_API=arguments,thisProgram,print,printErr,onExit,onAbort,instantiateWasm,preRun
    --extern-pre-js=${scope}.start --extern-post-js=${scope}.end -sEXPORTED_RUNTIME_METHODS=FS
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS=0 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
    -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0 -sGL_POOL_TEMP_BUFFERS=0 -sGL_EMULATE_GLES_VERSION_STRING_FORMAT=0
    # The bridge changes how the second of these starts, so it must follow them.
    -lnodefs.js -lnoderawfs.js --js-library=${bridge} --js-library=${rtc}
    ${scripts})
