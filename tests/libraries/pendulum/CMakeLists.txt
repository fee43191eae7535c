# Debian's archive of Chipmunk, with its calls of the C library's allocator renamed. It was not compiled for a shared
# library, so it can reach `stderr` only through a copy.
find_library(CHIPMUNK libchipmunk.a REQUIRED)
set(renamed ${CMAKE_CURRENT_BINARY_DIR}/renamed.a)
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${CMAKE_OBJCOPY} --redefine-sym calloc=tw_library_calloc
    --redefine-sym realloc=tw_library_realloc --redefine-sym free=tw_library_free
    --redefine-sym stderr=copy_of_stderr ${CHIPMUNK} ${renamed})

# A library of its own is loaded once, so the addresses of its statics outlast a reload.
add_library(chipmunk SHARED copy_of_stderr.c)
target_link_options(chipmunk PRIVATE LINKER:-Bsymbolic LINKER:--whole-archive,${renamed},--no-whole-archive)
target_link_libraries(chipmunk PRIVATE tickwell::tickwell)

tickwell_add_game(pendulum game.c)
target_link_libraries(pendulum PRIVATE chipmunk)
