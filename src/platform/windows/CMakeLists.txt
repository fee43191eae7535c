target_sources(tickwell PRIVATE
    ../child.c address_space.c child.c clock.c files.c lock.c machine.c process.c threads.c win32.c
    backend.c clipboard.c cursor.c dib.c input.c keys.c offscreen.c pads.c placement.c screen_keyboard.c shell.c
    text_entry.c wgl.c window.c xaudio.c)
target_compile_definitions(tickwell PRIVATE UNICODE WIN32_LEAN_AND_MEAN NOMINMAX _WIN32_WINNT=0x0602)
target_sources(tickwell PRIVATE private_files.c)
target_link_libraries(tickwell PRIVATE advapi32 gdi32 imm32 ole32 opengl32 shell32 user32 winmm ws2_32)
if(MINGW)
    # The compiler's runtime goes into the program, which then needs no DLL beside it.
    target_link_options(tickwell INTERFACE -static LINKER:--gc-sections)
endif()
