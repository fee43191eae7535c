#include "browser_door.h"

#include <tickwell/memory.h>

#include "base/hash.h"
#include "client_hello.h"
#include "dtls.h"
#include "hmac.h"
#include "net/allowance.h"
#include "sctp.h"
#include "stun.h"

enum { CHAINS = 1024 };
/* RFC 7983 tells them apart by their first byte. */
enum { LAST_STUN_BYTE = 3, FIRST_DTLS_BYTE = 20, LAST_DTLS_BYTE = 63 };

static const uint64_t between_rounds = 50 * TW_MILLISECOND;
/* Most of a download's packets are acknowledged. */
static const tw_rate packets_of_browser = {3000, 4000};

typedef struct Browser {
    tw_browser_door *door;
    struct Browser *next; /* In its chain. */
    tw_address address;
    tw_peer *peer;
    tw_dtls *dtls;
    tw_channel *channel; /* Once the handshake is done. */
    tw_allowance packets;
    bool is_lost;
} Browser;

struct tw_browser_door {
    tw_relay *relay;
    const tw_door *desktops;
    tw_postbox postbox;
    tw_dtls_server *dtls;
    tw_browser_counts counts;
    uint64_t salt, next_round;
    Browser *chains[CHAINS];
};

tw_browser_door *tw_browser_door_create(tw_relay *relay, const tw_door *desktops,
                                        const tw_certificate *certificate, tw_postbox postbox,
                                        tw_error *error) {
    tw_browser_door *door = tw_alloc(sizeof *door);
    if (door == NULL) {
        tw_fail(error, "there is not enough memory to start");
        return NULL;
    }
    *door = (tw_browser_door){relay, desktops, postbox,
                              tw_dtls_server_create(certificate, desktops, postbox, error)};
    if (door->dtls == NULL) {
        tw_free(door, sizeof *door);
        return NULL;
    }
    tw_crypto_random(&door->salt, sizeof door->salt);
    tw_sctp_start();
    return door;
}

void tw_browser_door_destroy(tw_browser_door *door) {
    if (door != NULL) {
        tw_sctp_stop();
        tw_dtls_server_destroy(door->dtls);
        tw_free(door, sizeof *door);
    }
}

/* The link to the browser at that address, or else the end of its chain. */
static Browser **find(tw_browser_door *door, const tw_address *address) {
    Browser **link = &door->chains[tw_hash(address, sizeof *address, door->salt) % CHAINS];
    while (*link != NULL && !tw_address_equals(&(*link)->address, address)) {
        link = &(*link)->next;
    }
    return link;
}

static void send_message(void *user, tw_bytes message) {
    const Browser *browser = user;
    if (browser->channel != NULL && !browser->is_lost) {
        tw_channel_write(browser->channel, message);
    }
}

static void seal_packet(void *user, tw_bytes packet) {
    tw_dtls_write(((Browser *)user)->dtls, packet);
}

static void close_browser(void *user) {
    Browser *browser = user;
    tw_browser_door *door = browser->door;
    door->counts.browsers--;
    door->counts.failed_handshakes += browser->channel == NULL;
    tw_channel_close(browser->channel);
    tw_dtls_close(browser->dtls);
    *find(door, &browser->address) = browser->next;
    tw_free(browser, sizeof *browser);
}

static void lose(Browser *browser) {
    if (!browser->is_lost) {
        browser->is_lost = true;
        tw_relay_lose(browser->peer);
    }
}

/* It is a peer from its hello on, so the relay's limits count it, and end a handshake that takes too long. */
static void admit(tw_browser_door *door, const tw_address *from, tw_bytes hello, uint64_t now) {
    Browser *browser = tw_alloc(sizeof *browser);
    tw_peer *peer =
        browser == NULL
            ? NULL
            : tw_relay_admit(door->relay, from, (tw_peer_outlet){send_message, close_browser, browser}, now);
    if (peer == NULL) {
        tw_free(browser, sizeof *browser);
        return;
    }
    *browser = (Browser){door, NULL, *from, peer, tw_dtls_accept(door->dtls, from, hello, now)};
    *find(door, from) = browser;
    door->counts.browsers++;
    if (browser->dtls == NULL) {
        lose(browser);
    }
}

static bool greet(tw_browser_door *door, const tw_address *from, tw_bytes datagram, uint64_t now) {
    tw_client_hello hello;
    if (!tw_client_hello_read(datagram, &hello)) {
        return false;
    }
    if (hello.cookie.size != TW_COOKIE_SIZE ||
        !tw_door_takes_cookie(door->desktops, from, now, hello.cookie.bytes)) {
        uint8_t cookie[TW_COOKIE_SIZE];
        tw_writer request;
        tw_door_make_cookie(door->desktops, from, now, cookie);
        tw_client_hello_ask_again(&hello, cookie, &request);
        door->postbox.send(door->postbox.user, from, tw_written(&request));
    } else if (tw_relay_screen(door->relay, from, now) == TW_NO_REASON) {
        admit(door, from, datagram, now);
    }
    return true;
}

static void take_packet(Browser *browser, tw_bytes packet, uint64_t now) {
    uint8_t message[TW_MAX_DATAGRAM];
    tw_channel_feed(browser->channel, packet);
    for (size_t size; (size = tw_channel_read(browser->channel, message)) > 0;) {
        tw_relay_receive(browser->door->relay, browser->peer, (tw_bytes){message, size}, now);
    }
}

/* False once the connection has ended. */
static bool take_sealed(Browser *browser, tw_bytes datagram, uint64_t now) {
    uint8_t packet[TW_MAX_DATAGRAM];
    tw_dtls_feed(browser->dtls, datagram, now);
    for (;;) {
        const size_t size = tw_dtls_read(browser->dtls, packet);
        const tw_dtls_state state = tw_dtls_state_of(browser->dtls);
        if (state != TW_DTLS_OPEN) {
            return state != TW_DTLS_ENDED;
        }
        if (browser->channel == NULL && (browser->channel = tw_channel_open(seal_packet, browser)) == NULL) {
            return false;
        }
        if (size == 0) {
            return !tw_channel_has_ended(browser->channel);
        }
        if (tw_allowance_spend(&browser->packets, packets_of_browser, 1, now)) {
            take_packet(browser, (tw_bytes){packet, size}, now);
        }
    }
}

bool tw_browser_door_receive(tw_browser_door *door, const tw_address *from, tw_bytes datagram, uint64_t now) {
    const int first = datagram.size > 0 ? datagram.bytes[0] : 0;
    tw_writer answer;
    if (first <= LAST_STUN_BYTE && tw_stun_answer(datagram, from, tw_hmac_sha1, &answer)) {
        door->postbox.send(door->postbox.user, from, tw_written(&answer));
        return true;
    }
    if (first < FIRST_DTLS_BYTE || first > LAST_DTLS_BYTE) {
        return false;
    }
    Browser *browser = *find(door, from);
    if (browser == NULL) {
        return greet(door, from, datagram, now);
    }
    if (!browser->is_lost && !take_sealed(browser, datagram, now)) {
        lose(browser);
    }
    return true;
}

void tw_browser_door_work(tw_browser_door *door, uint64_t now) {
    tw_sctp_work(now);
    if (door->counts.browsers == 0 || now < door->next_round) {
        return;
    }
    door->next_round = now + between_rounds;
    for (int i = 0; i < CHAINS; i++) {
        for (Browser *browser = door->chains[i]; browser != NULL; browser = browser->next) {
            if (!browser->is_lost) {
                tw_dtls_work(browser->dtls);
            }
        }
    }
}

tw_browser_counts tw_browser_door_count(const tw_browser_door *door) {
    return door->counts;
}
