/* The help of tickwell-relay, which `tickwell relay` shows too. */
#ifndef TW_RELAY_USAGE_H
#define TW_RELAY_USAGE_H

#define TW_RELAY_ARGUMENTS "[--listen ADDRESS:PORT] [--keys DIR] [OPTION...]"
#define TW_RELAY_SUMMARY "Runs a relay, the server on which the players of online games meet."
#define TW_RELAY_DETAILS                                                                                \
    "It prints \"relay ADDRESS:PORT/KEY\", which is what a game's --relay takes.\n\n"                   \
    "  --listen ADDRESS:PORT      Its UDP port; by default 127.0.0.1:7777, for this machine alone.\n"   \
    "                             0.0.0.0 or [::] is every address, and port 0 is any that is free.\n"  \
    "  --keys DIR                 Where its keys are, or are made; by default\n"                        \
    "                             ~/.local/share/tickwell-relay.\n"                                     \
    "  --advertise ADDRESS:PORT   What to print, if players reach it at another address.\n"             \
    "  --metrics ADDRESS:PORT     Serves Prometheus metrics over HTTP there, at /metrics.\n"            \
    "  --drain SECONDS            How long rooms may go on once it is asked to stop; by default 600.\n" \
    "                             Asked twice, it stops at once.\n"

#endif
