/* Reads the HTTP request of a *scraper*, a program that collects metrics. */
#ifndef TW_RELAY_SCRAPE_REQUEST_H
#define TW_RELAY_SCRAPE_REQUEST_H

#include <tickwell/asset.h>

enum { TW_LONGEST_SCRAPE_REQUEST = 4096 };

/* But for the first, these are the statuses to answer with. */
typedef enum tw_scrape_status {
    TW_SCRAPE_UNFINISHED,
    TW_SCRAPE_OK = 200,
    TW_SCRAPE_MALFORMED = 400,
    TW_SCRAPE_NOT_FOUND = 404,
    TW_SCRAPE_WRONG_METHOD = 405,
    TW_SCRAPE_TOO_LONG = 431
} tw_scrape_status;

/* Of all that has come so far. */
tw_scrape_status tw_scrape_request_read(tw_bytes request);

#endif
