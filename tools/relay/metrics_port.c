#include "metrics_port.h"

#include <tickwell/memory.h>

#include "platform/server/tcp.h"
#include "scrape_request.h"

typedef struct Scraper {
    tw_socket socket;
    uint64_t turn; /* They count up from one. Zero is a free place. */
    bool is_answered;
    size_t size;
    uint8_t request[TW_LONGEST_SCRAPE_REQUEST];
} Scraper;

struct tw_metrics_port {
    tw_socket listener;
    void (*write)(void *user, tw_buffer *text);
    void *user;
    uint64_t turns;
    tw_buffer body, answer;
    Scraper scrapers[TW_MAX_SCRAPERS];
};

tw_metrics_port *tw_metrics_port_open(tw_address address, void (*write)(void *user, tw_buffer *text),
                                      void *user, tw_error *error) {
    tw_metrics_port *port = tw_alloc(sizeof *port);
    tw_error cause = {"there is not enough memory"};
    if (port == NULL || !tw_tcp_listen(&port->listener, address, &cause)) {
        tw_fail(error, "--metrics: %.400s", cause.message);
        tw_free(port, sizeof *port);
        return NULL;
    }
    port->write = write;
    port->user = user;
    return port;
}

static void dismiss(Scraper *scraper) {
    if (scraper->turn != 0) {
        tw_socket_close(&scraper->socket);
    }
    scraper->turn = scraper->size = 0;
    scraper->is_answered = false;
}

void tw_metrics_port_close(tw_metrics_port *port) {
    if (port == NULL) {
        return;
    }
    for (int i = 0; i < TW_MAX_SCRAPERS; i++) {
        dismiss(&port->scrapers[i]);
    }
    tw_socket_close(&port->listener);
    tw_buffer_free(&port->body);
    tw_buffer_free(&port->answer);
    tw_free(port, sizeof *port);
}

int tw_metrics_port_sockets(const tw_metrics_port *port, const tw_socket *sockets[1 + TW_MAX_SCRAPERS]) {
    int count = 0;
    sockets[count++] = &port->listener;
    for (int i = 0; i < TW_MAX_SCRAPERS; i++) {
        if (port->scrapers[i].turn != 0) {
            sockets[count++] = &port->scrapers[i].socket;
        }
    }
    return count;
}

static const char *phrase_of(tw_scrape_status status) {
    switch (status) {
    case TW_SCRAPE_OK:
        return "OK";
    case TW_SCRAPE_NOT_FOUND:
        return "Not Found";
    case TW_SCRAPE_WRONG_METHOD:
        return "Method Not Allowed";
    case TW_SCRAPE_TOO_LONG:
        return "Request Header Fields Too Large";
    default:
        return "Bad Request";
    }
}

static void answer(tw_metrics_port *port, const Scraper *scraper, tw_scrape_status status) {
    tw_buffer_clear(&port->body);
    tw_buffer_clear(&port->answer);
    if (status == TW_SCRAPE_OK) {
        port->write(port->user, &port->body);
    } else {
        tw_buffer_print(&port->body, "This port answers only GET /metrics.\n");
    }
    tw_buffer_print(&port->answer,
                    "HTTP/1.1 %d %s\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\n"
                    "Content-Length: %zu\r\nAllow: GET\r\nConnection: close\r\n\r\n%s",
                    (int)status, phrase_of(status), port->body.size, tw_buffer_text(&port->body));
    tw_tcp_answer(&scraper->socket, (tw_bytes){port->answer.bytes, port->answer.size});
}

static void serve(tw_metrics_port *port, Scraper *scraper) {
    /* Closing with anything unread could take the answer back, so the rest is read and dropped. */
    const size_t before = scraper->size = scraper->is_answered ? 0 : scraper->size;
    if (!tw_tcp_read(&scraper->socket, scraper->request, sizeof scraper->request, &scraper->size)) {
        dismiss(scraper);
    } else if (!scraper->is_answered && scraper->size > before) {
        const tw_scrape_status status = tw_scrape_request_read((tw_bytes){scraper->request, scraper->size});
        scraper->is_answered = status != TW_SCRAPE_UNFINISHED;
        if (scraper->is_answered) {
            answer(port, scraper, status);
        }
    }
}

void tw_metrics_port_work(tw_metrics_port *port) {
    Scraper *oldest = &port->scrapers[0];
    for (int i = 0; i < TW_MAX_SCRAPERS; i++) {
        if (port->scrapers[i].turn != 0) {
            serve(port, &port->scrapers[i]);
        }
        oldest = port->scrapers[i].turn < oldest->turn ? &port->scrapers[i] : oldest;
    }
    tw_socket socket;
    if (tw_tcp_accept(&port->listener, &socket)) {
        dismiss(oldest);
        oldest->socket = socket;
        oldest->turn = ++port->turns;
    }
}
