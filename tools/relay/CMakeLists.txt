# The relay is a program of its own, so that nothing else links OpenSSL. That comes from the system, whose updates
# then reach it.

# These read strangers' bytes and need no library, so the fuzzer has them wherever it runs.
add_library(tickwell_relay_parsers STATIC EXCLUDE_FROM_ALL client_hello.c scrape_request.c stun.c)
tickwell_set_warnings(tickwell_relay_parsers)
target_include_directories(tickwell_relay_parsers PUBLIC . ${TICKWELL_INCLUDE_ROOTS})
target_link_libraries(tickwell_relay_parsers PUBLIC tickwell)

if(NOT TICKWELL_GAMES OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR (CMAKE_CROSSCOMPILING AND NOT CMAKE_SYSROOT))
    return()
endif()
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(TICKWELL_PC_relay QUIET IMPORTED_TARGET openssl>=3.0 usrsctp>=0.9.5)
endif()
if(NOT TICKWELL_PC_relay_FOUND)
    message(STATUS "Tickwell: The relay is left out, since it needs OpenSSL 3 and usrsctp (libssl-dev, libusrsctp-dev)")
    return()
endif()

set(system return_addresses.c service.c tcp.c udp_port.c ../posix/interrupt.c)
list(TRANSFORM system PREPEND ${PROJECT_SOURCE_DIR}/src/platform/server/)
add_executable(tickwell_relay
    browser_door.c certificate.c dtls.c flags.c hmac.c keys.c main.c metrics.c metrics_port.c sctp.c server.c ${system})
set_target_properties(tickwell_relay PROPERTIES OUTPUT_NAME tickwell-relay)
tickwell_set_warnings(tickwell_relay)
target_compile_options(tickwell_relay PRIVATE -fstack-protector-strong)
target_compile_options(tickwell_relay_parsers PRIVATE -fstack-protector-strong)
target_link_options(tickwell_relay PRIVATE -Wl,-z,relro,-z,now)
target_link_libraries(tickwell_relay PRIVATE tickwell_relay_parsers PkgConfig::TICKWELL_PC_relay)
add_dependencies(tickwell_command tickwell_relay)

install(TARGETS tickwell_relay DESTINATION bin)
install(FILES tickwell-relay.service DESTINATION lib/systemd/system)
