/* The comments name the rules of UAX #9. */
#include "base/bidi.h"

#include <tickwell/math.h>

enum { MAX_DEPTH = 125, MAX_BRACKETS = 63, NONE = -1, UNSET = 255 };

/* BD9, P2, P3 and X5c. While an isolate is open, its `partner` is the one round it. */
static int match_isolates(tw_bidi_item *items, int32_t count, int level) {
    int32_t open = NONE;
    for (int32_t i = 0; i < count; i++) {
        tw_bidi_item *item = &items[i];
        item->type = item->kind;
        item->partner = NONE;
        if (tw_bidi_is_isolate(item->kind)) {
            item->partner = open;
            open = i;
        } else if (item->kind == TW_BIDI_PDI && open != NONE) {
            const int32_t outer = items[open].partner;
            items[open].partner = i;
            open = outer;
        } else if (tw_bidi_is_strong(item->kind) && open == NONE) {
            level = level == TW_BIDI_AUTO ? item->kind != TW_BIDI_L : level;
        } else if (tw_bidi_is_strong(item->kind) && items[open].type == TW_BIDI_FSI) {
            items[open].type = item->kind == TW_BIDI_L ? TW_BIDI_LRI : TW_BIDI_RLI;
        }
    }
    while (open != NONE) {
        const int32_t outer = items[open].partner;
        items[open].partner = NONE;
        open = outer;
    }
    return level == TW_BIDI_AUTO ? 0 : level;
}

typedef struct nesting {
    struct {
        uint8_t level, override;
        bool is_isolate;
    } stack[MAX_DEPTH + 2];
    int top;
    int32_t isolates, extra_isolates, extra_embeddings;
} nesting;

static void enter(nesting *n, int type) {
    const int level = n->stack[n->top].level;
    const bool is_odd = type == TW_BIDI_RLE || type == TW_BIDI_RLO || type == TW_BIDI_RLI;
    const int next = is_odd ? (level + 1) | 1 : (level + 2) & ~1;
    if (next <= MAX_DEPTH && n->extra_isolates == 0 && n->extra_embeddings == 0) {
        n->top++;
        n->stack[n->top].level = (uint8_t)next;
        n->stack[n->top].override = type == TW_BIDI_LRO   ? TW_BIDI_L
                                    : type == TW_BIDI_RLO ? TW_BIDI_R
                                                          : TW_BIDI_ON;
        n->stack[n->top].is_isolate = tw_bidi_is_isolate(type);
        n->isolates += tw_bidi_is_isolate(type);
    } else if (tw_bidi_is_isolate(type)) {
        n->extra_isolates++;
    } else if (n->extra_isolates == 0) {
        n->extra_embeddings++;
    }
}

static void leave(nesting *n, int type) {
    if (n->extra_isolates > 0) {
        n->extra_isolates -= type == TW_BIDI_PDI;
    } else if (type == TW_BIDI_PDI && n->isolates > 0) {
        while (!n->stack[n->top--].is_isolate) {
        }
        n->extra_embeddings = 0;
        n->isolates--;
    } else if (type == TW_BIDI_PDF && n->extra_embeddings > 0) {
        n->extra_embeddings--;
    } else if (type == TW_BIDI_PDF && n->top > 0 && !n->stack[n->top].is_isolate) {
        n->top--;
    }
}

/* X1 to X8. */
static void embed(tw_bidi_item *items, int32_t count, int level) {
    nesting n = {.stack[0] = {(uint8_t)level, TW_BIDI_ON}};
    for (tw_bidi_item *item = items; item < items + count; item++) {
        const int type = item->type;
        if (type == TW_BIDI_PDI || type == TW_BIDI_PDF) {
            leave(&n, type);
        }
        item->embedding = type == TW_BIDI_B ? (uint8_t)level : n.stack[n.top].level;
        if (n.stack[n.top].override != TW_BIDI_ON && type != TW_BIDI_B) {
            item->type = n.stack[n.top].override;
        } else if (type >= TW_BIDI_B) {
            item->type = TW_BIDI_ON; /* From here on, all neutrals are alike. */
        }
        if (tw_bidi_is_isolate(type) || (type >= TW_BIDI_LRE && type <= TW_BIDI_RLO)) {
            enter(&n, type);
        }
    }
}

/* An isolating run sequence. Its nth character is the one that `items[n].member` names. */
typedef struct sequence {
    tw_bidi_item *items;
    int32_t count;
    uint8_t before, after, direction; /* Each is TW_BIDI_L or TW_BIDI_R. */
} sequence;

static tw_bidi_item *member(const sequence *s, int32_t n) {
    return &s->items[s->items[n].member];
}

static int type_at(const sequence *s, int32_t n) {
    return n < 0 ? s->before : n >= s->count ? s->after : member(s, n)->type;
}

static int32_t end_of_like(const sequence *s, int32_t n) {
    const int type = type_at(s, n);
    while (n < s->count && type_at(s, n) == type) {
        n++;
    }
    return n;
}

static void set_types(const sequence *s, int32_t from, int32_t to, int type) {
    for (; from < to; from++) {
        member(s, from)->type = (uint8_t)type;
    }
}

/* W1 to W7. */
static void resolve_weak(const sequence *s) {
    for (int32_t n = 0, strong = s->before, last = s->before; n < s->count; n++) {
        const int type = type_at(s, n) == TW_BIDI_NSM ? last : type_at(s, n);
        strong = tw_bidi_is_strong(type) ? type : strong;
        last = type;
        set_types(s, n, n + 1,
                  type == TW_BIDI_EN && strong == TW_BIDI_AL ? TW_BIDI_AN
                  : type == TW_BIDI_AL                       ? TW_BIDI_R
                                                             : type);
    }
    for (int32_t n = 0; n < s->count; n++) {
        const int type = type_at(s, n);
        const int beside = type_at(s, n - 1) == type_at(s, n + 1) ? type_at(s, n - 1) : TW_BIDI_ON;
        if (type == TW_BIDI_ES || type == TW_BIDI_CS) {
            const bool joins = beside == TW_BIDI_EN || (beside == TW_BIDI_AN && type == TW_BIDI_CS);
            set_types(s, n, n + 1, joins ? beside : TW_BIDI_ON);
        }
    }
    for (int32_t n = 0, end; n < s->count; n = end) {
        end = end_of_like(s, n);
        if (type_at(s, n) == TW_BIDI_ET) {
            const bool by_number = type_at(s, n - 1) == TW_BIDI_EN || type_at(s, end) == TW_BIDI_EN;
            set_types(s, n, end, by_number ? TW_BIDI_EN : TW_BIDI_ON);
        }
    }
    for (int32_t n = 0, strong = s->before; n < s->count; n++) {
        strong = tw_bidi_is_strong(type_at(s, n)) ? type_at(s, n) : strong;
        if (type_at(s, n) == TW_BIDI_EN && strong == TW_BIDI_L) {
            set_types(s, n, n + 1, TW_BIDI_L);
        }
    }
}

/* Numbers now act as right-to-left letters do. */
static int side_at(const sequence *s, int32_t n) {
    const int type = type_at(s, n);
    return type == TW_BIDI_L || type == TW_BIDI_ON ? type : TW_BIDI_R;
}

/* Two of the angle brackets have a second spelling. */
static uint32_t canonical(uint32_t bracket) {
    return bracket == 0x2329 ? 0x3008 : bracket == 0x232a ? 0x3009 : bracket;
}

/* BD16. An opening bracket's `partner` becomes the place of its closing one. False if they nest too deep. */
static bool pair_brackets(const sequence *s) {
    int32_t open[MAX_BRACKETS];
    int depth = 0;
    for (int32_t n = 0; n < s->count; n++) {
        const tw_bidi_item *item = member(s, n);
        const int flags = item->type == TW_BIDI_ON ? tw_character_of(item->code).flags : 0;
        if (flags & TW_IS_OPENING) {
            if (depth == MAX_BRACKETS) {
                return false;
            }
            open[depth++] = n;
        }
        const uint32_t wanted = flags & TW_IS_CLOSING ? canonical(tw_mirrored(item->code)) : 0;
        for (int k = wanted != 0 ? depth : 0; k-- > 0;) {
            if (canonical(member(s, open[k])->code) == wanted) {
                member(s, open[k])->partner = n;
                depth = k;
                break;
            }
        }
    }
    return true;
}

static void set_bracket(const sequence *s, int32_t n, int side) {
    do {
        member(s, n++)->type = (uint8_t)side;
    } while (n < s->count && member(s, n)->kind == TW_BIDI_NSM);
}

/* N0. */
static void resolve_brackets(const sequence *s) {
    for (int32_t n = 0, context = s->before; n < s->count; n++) {
        const int32_t closing = member(s, n)->partner;
        int side = TW_BIDI_ON;
        for (int32_t k = n + 1; k < closing && side != s->direction; k++) {
            side = side_at(s, k) != TW_BIDI_ON ? side_at(s, k) : side;
        }
        if (side != TW_BIDI_ON) {
            side = side == s->direction ? side : context;
            set_bracket(s, n, side);
            set_bracket(s, closing, side);
        }
        context = side_at(s, n) != TW_BIDI_ON ? side_at(s, n) : context;
    }
}

/* N1, N2, I1 and I2. */
static void resolve_levels(const sequence *s) {
    for (int32_t n = 0, end; n < s->count; n = end) {
        end = end_of_like(s, n);
        if (type_at(s, n) == TW_BIDI_ON) {
            set_types(s, n, end, side_at(s, n - 1) == side_at(s, end) ? side_at(s, end) : s->direction);
        }
    }
    for (int32_t n = 0; n < s->count; n++) {
        tw_bidi_item *item = member(s, n);
        const bool is_number = !tw_bidi_is_strong(item->type);
        const int rise = item->type == s->direction ? 0 : is_number && s->direction == TW_BIDI_L ? 2 : 1;
        item->level = (uint8_t)(item->embedding + rise);
    }
}

static int32_t neighbour(const tw_bidi_item *items, int32_t count, int32_t i, int step) {
    do {
        i += step;
    } while (i >= 0 && i < count && tw_bidi_is_removed(items[i].kind));
    return i >= 0 && i < count ? i : NONE;
}

/* BD13 and X10. It leaves each `partner` free for the brackets. */
static sequence gather(tw_bidi_item *items, int32_t count, int32_t first, int level) {
    const int own = items[first].embedding;
    sequence s = {items, .direction = own & 1};
    int32_t next = first;
    bool is_open;
    do {
        tw_bidi_item *item = &items[next];
        items[s.count++].member = next;
        is_open = tw_bidi_is_isolate(item->kind);
        next = neighbour(items, count, next, 1);
        if (is_open && (next == NONE || items[next].embedding != own)) {
            next = item->partner;
        }
        item->partner = NONE;
    } while (next != NONE && items[next].embedding == own);
    const int32_t previous = neighbour(items, count, first, -1);
    s.before = tw_max_int(own, previous != NONE ? items[previous].embedding : level) & 1;
    s.after = tw_max_int(own, next != NONE && !is_open ? items[next].embedding : level) & 1;
    return s;
}

int tw_bidi_resolve(tw_bidi_item *items, int32_t count, int level) {
    level = match_isolates(items, count, level);
    embed(items, count, level);
    for (int32_t i = 0; i < count; i++) {
        items[i].level = UNSET;
    }
    for (int32_t i = 0; i < count; i++) {
        if (tw_bidi_is_removed(items[i].kind)) {
            items[i].level = i > 0 ? items[i - 1].level : (uint8_t)level;
        } else if (items[i].level == UNSET) {
            const sequence s = gather(items, count, i, level);
            resolve_weak(&s);
            if (pair_brackets(&s)) {
                resolve_brackets(&s);
            }
            resolve_levels(&s);
        }
    }
    /* L1, as for one line. */
    bool is_trailing = true;
    for (int32_t i = count; i-- > 0;) {
        const int kind = items[i].kind;
        is_trailing = kind == TW_BIDI_S || kind == TW_BIDI_B ||
                      (is_trailing && (kind == TW_BIDI_WS || kind == TW_BIDI_BN || kind >= TW_BIDI_LRE));
        items[i].level = is_trailing ? (uint8_t)level : items[i].level;
    }
    return level;
}

/* L2. */
void tw_bidi_reorder(tw_bidi_piece *pieces, int32_t count) {
    int highest = 0;
    for (int32_t i = 0; i < count; i++) {
        highest = tw_max_int(highest, pieces[i].level);
    }
    for (int level = highest; level > 0; level--) {
        for (int32_t start = 0, end = 0; start < count; start = ++end) {
            while (end < count && pieces[end].level >= level) {
                end++;
            }
            for (int32_t left = start, right = end - 1; left < right; left++, right--) {
                const tw_bidi_piece kept = pieces[left];
                pieces[left] = pieces[right];
                pieces[right] = kept;
            }
        }
    }
}
