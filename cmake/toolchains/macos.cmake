# Apple silicon, with zig as the compiler. It has the C library's headers and no frameworks, so it can compile the
# engine but can't link a game.
include(${CMAKE_CURRENT_LIST_DIR}/installed.cmake)
find_program(TICKWELL_ZIG zig HINTS ${TICKWELL_TOOLS}/zig/bin REQUIRED)

set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER ${TICKWELL_ZIG} cc)
set(CMAKE_C_FLAGS_INIT "-target aarch64-macos")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
