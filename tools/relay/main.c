/* tickwell-relay, which `tickwell relay` runs. docs/relay.md is its manual. */
#include "platform/os.h"
#include "platform/server/service.h"
#include "server.h"
#include "usage.h"

enum { DONE, FAILED, WRONG_CALL };

static const char usage[] = "Usage: tickwell relay " TW_RELAY_ARGUMENTS "\n";

static tw_address public_address(const tw_relay_flags *flags, tw_address bound) {
    tw_address address = flags->advertises ? flags->advertise : bound;
    const bool is_guess = tw_address_is_any(&address);
    if (is_guess) {
        address = tw_service_own_address(tw_address_is_ipv4(&bound));
        fprintf(stderr, "If players reach this machine at another address than %s, give it to --advertise.\n",
                tw_address_write_ip(&address).text);
    }
    address.port = address.port != 0 ? address.port : bound.port;
    return address;
}

static bool announce(const tw_server *server, const tw_relay_flags *flags, tw_relay_name name,
                     tw_error *error) {
    name.address = public_address(flags, tw_udp_port_socket(server->port)->address);
    printf("relay %s\n", tw_relay_name_write(&name).text);
    if (server->metrics != NULL) {
        const tw_socket *sockets[1 + TW_MAX_SCRAPERS];
        tw_metrics_port_sockets(server->metrics, sockets);
        printf("metrics http://%s/metrics\n", tw_address_write(&sockets[0]->address).text);
    }
    return fflush(stdout) == 0 || tw_fail(error, "can't write to the standard output");
}

static bool serve(const tw_relay_flags *flags, tw_error *error) {
    char usual_folder[TW_MAX_PATH];
    tw_error cause;
    if (flags->keys == NULL && !tw_os_user_folder("tickwell-relay", usual_folder, &cause)) {
        return tw_fail(error, "%.400s; name a folder for the keys with --keys", cause.message);
    }
    tw_service_start();
    tw_relay_keys keys;
    tw_server server = {0};
    const bool started = tw_relay_keys_open(&keys, flags->keys != NULL ? flags->keys : usual_folder, error) &&
                         tw_server_open(&server, flags, &keys, error) &&
                         announce(&server, flags, keys.name, error);
    tw_relay_keys_close(&keys);
    if (started) {
        tw_server_run(&server, flags->drain_seconds);
    }
    tw_server_close(&server);
    return started;
}

int main(int argc, char **argv) {
    tw_relay_flags flags;
    tw_error error;
    if (!tw_relay_flags_read(argc - 1, argv + 1, &flags, &error)) {
        fprintf(stderr, "tickwell relay: %s\n%s", error.message, usage);
        return WRONG_CALL;
    }
    if (flags.wants_help) {
        printf("%s\n%s\n\n%s", usage, TW_RELAY_SUMMARY, TW_RELAY_DETAILS);
    } else if (!serve(&flags, &error)) {
        fprintf(stderr, "tickwell relay: %s\n", error.message);
        return FAILED;
    }
    return DONE;
}
