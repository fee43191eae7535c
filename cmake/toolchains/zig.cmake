# This machine's Linux, with zig as the compiler, which can link against an older glibc than the one installed.
include(${CMAKE_CURRENT_LIST_DIR}/installed.cmake)
find_program(TICKWELL_ZIG zig HINTS ${TICKWELL_TOOLS}/zig/bin REQUIRED)

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR ${CMAKE_HOST_SYSTEM_PROCESSOR})
set(CMAKE_C_COMPILER ${TICKWELL_ZIG} cc)
# The system's headers come last, for X11, OpenGL and ALSA alone.
set(CMAKE_C_FLAGS_INIT "-target ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu.2.27 -idirafter /usr/include")
# zig is slow to start, so ccache is told not to start it a second time to preprocess.
set(ENV{CCACHE_DEPEND} 1)
