target_sources(tickwell PRIVATE
    bad_network.c client.c hash_vote.c kept_log.c link.c protocol.c record.c relay.c relay_name.c room.c room_clock.c
    stream.c)
if(EMSCRIPTEN)
    target_sources(tickwell PRIVATE dial_web.c)
else()
    target_sources(tickwell PRIVATE crypto.c dial_udp.c door.c noise.c own_relay.c sealed.c)
    target_link_libraries(tickwell PRIVATE tickwell_dep_sodium)
endif()
