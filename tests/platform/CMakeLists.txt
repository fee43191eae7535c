tickwell_add_test(os test_os.c LABELS threads)
tickwell_add_test(events test_events.c)
tickwell_add_test(desktop_input test_desktop_input.c)
tickwell_add_test(pads test_pads.c)
tickwell_add_test(pad_mapping test_pad_mapping.c)

# With no arguments it tests the headless back end; see the top of the file for the others.
tickwell_add_test(backend test_backend.c)

add_executable(probe probe.c)
target_include_directories(probe PRIVATE ${TICKWELL_INCLUDE_ROOTS})
target_link_libraries(probe PRIVATE tickwell)
set_target_properties(probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

if(TICKWELL_PLATFORM STREQUAL linux AND NOT CMAKE_CROSSCOMPILING)
    tickwell_add_test(evdev test_evdev.c fake_evdev.c)
    target_link_options(test_evdev PRIVATE -Wl,--wrap=ioctl,--wrap=read)

    find_package(PkgConfig REQUIRED)
    pkg_check_modules(TEST_DBUS QUIET IMPORTED_TARGET dbus-1)
    if(TEST_DBUS_FOUND)
        add_executable(test_screen_waker test_screen_waker.c)
        target_link_libraries(test_screen_waker PRIVATE test_support PkgConfig::TEST_DBUS)
        set_target_properties(test_screen_waker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
        add_test(NAME screen_waker COMMAND dbus-run-session $<TARGET_FILE:test_screen_waker>)
    else()
        add_test(NAME screen_waker COMMAND sh -c "echo 'Install libdbus-1-dev, and configure again.'; exit 1")
    endif()
    set_tests_properties(screen_waker PROPERTIES LABELS extra TIMEOUT 300)

    tickwell_add_test(alsa test_alsa.c LABELS threads)
    target_link_options(test_alsa PRIVATE -Wl,--wrap=tw_library_load)

    set(with_desktop ${PROJECT_SOURCE_DIR}/scripts/with-desktop)
    add_test(NAME backend_offscreen_gl COMMAND test_backend gl)
    add_test(NAME backend_linux COMMAND ${with_desktop} $<TARGET_FILE:test_backend> native gl sound fullscreen)
    # Not through PulseAudio, whose atomics ThreadSanitizer can't see.
    add_test(NAME backend_linux_sound COMMAND ${with_desktop}
        env ALSA_CONFIG_PATH=${CMAKE_CURRENT_SOURCE_DIR}/null_device.conf $<TARGET_FILE:test_backend> native sound)
    set_tests_properties(backend_offscreen_gl backend_linux backend_linux_sound PROPERTIES TIMEOUT 300)
    set_tests_properties(backend_linux PROPERTIES LABELS desktop)
    set_tests_properties(backend_linux_sound PROPERTIES LABELS "desktop;threads")
    add_dependencies(threaded_tests test_backend)
endif()

if(MINGW)
    tickwell_add_test(xaudio test_xaudio.c)
    target_link_options(test_xaudio PRIVATE -Wl,--wrap=tw_win32_find,--wrap=__imp_waveOutGetNumDevs)
endif()
