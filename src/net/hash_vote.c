/* Finds desyncs. Each machine reports 16 bits of the hash of each confirmed tick, in batches. When two
 * differ, the players' majority goes on, or in a tie the oldest's side, so one machine's false report costs
 * only itself. */
#include "net/room.h"

/* For the others to report the same batch. */
static const uint64_t voting_time = 300 * TW_MILLISECOND;

/* NULL if it has not reported that one. */
static const tw_hash_batch *batch_of(const tw_member *member, uint32_t number) {
    const tw_hash_batch *batch = &member->hashes[number % TW_KEPT_HASH_BATCHES];
    return batch->size > 0 && batch->number == number && !member->has_left ? batch : NULL;
}

static bool differ(const tw_hash_batch *a, const tw_hash_batch *b) {
    return a != NULL && b != NULL && (a->size != b->size || memcmp(a->bytes, b->bytes, a->size) != 0);
}

/* A report must not be weighed against only those who still remember its batch. */
static bool is_forgotten(const tw_room *room, uint32_t number) {
    bool forgotten = false;
    for (int i = 0; i < room->member_count; i++) {
        const tw_member *member = room->members[i];
        forgotten = forgotten || (member->id == room->host &&
                                  member->hashes[number % TW_KEPT_HASH_BATCHES].number > number);
    }
    return forgotten;
}

void tw_room_take_hashes(tw_room *room, tw_member *member, tw_reader *body, uint64_t now) {
    const uint32_t number = tw_read_count(body);
    tw_hash_batch *batch = &member->hashes[number % TW_KEPT_HASH_BATCHES];
    const bool is_in_dispute = room->is_disputed && batch == batch_of(member, room->disputed_batch);
    if (body->size > sizeof batch->bytes || number >= room->open_tick || is_in_dispute ||
        is_forgotten(room, number)) {
        return;
    }
    *batch = (tw_hash_batch){number, (uint32_t)body->size};
    tw_read_into(body, batch->bytes, batch->size);
    for (int i = 0; i < room->member_count && !room->is_disputed; i++) {
        room->is_disputed = differ(batch_of(member, number), batch_of(room->members[i], number));
        room->disputed_batch = number;
        room->dispute_ends = now + voting_time;
    }
}

/* NULL if no player has reported it. So it is in a tie without the host, whose report will raise it again. */
static const tw_hash_batch *find_winner(const tw_room *room) {
    const tw_hash_batch *winner = NULL;
    int most_votes = 0;
    bool is_tied = false;
    bool has_host = false;
    for (int i = 0; i < room->member_count; i++) {
        const tw_hash_batch *batch = batch_of(room->members[i], room->disputed_batch);
        int votes = 0;
        for (int voter = 0; voter < room->member_count && batch != NULL && room->members[i]->is_seated;
             voter++) {
            const tw_hash_batch *vote = batch_of(room->members[voter], room->disputed_batch);
            votes += room->members[voter]->is_seated && vote != NULL && !differ(batch, vote);
        }
        has_host = has_host || (batch != NULL && room->members[i]->id == room->host);
        is_tied = votes <= most_votes && (is_tied || (votes == most_votes && differ(winner, batch)));
        winner = votes > most_votes ? batch : winner;
        most_votes = votes > most_votes ? votes : most_votes;
    }
    return is_tied && !has_host ? NULL : winner;
}

static uint32_t first_differing_tick(const tw_hash_batch *right, const tw_hash_batch *wrong) {
    uint32_t same = 0;
    while (same + 1 < right->size && right->bytes[same] == wrong->bytes[same]) {
        same++;
    }
    return right->number * (right->size / 2) + same / 2 + 1;
}

static void tell_of_desync(const tw_room *room, const tw_member *loser, uint32_t tick) {
    tw_writer body;
    body.size = 0;
    tw_write_count(&body, tick);
    tw_write_count(&body, loser->id);
    for (int i = 0; i < room->member_count; i++) {
        tw_peer *peer = room->members[i]->peer;
        if (peer != NULL && peer->link.outbox.size < TW_MAX_MESSAGE) {
            tw_link_say(&peer->link, TW_TELL_DESYNC, tw_written(&body));
        }
    }
}

void tw_room_settle_dispute(tw_room *room, uint64_t now) {
    if (!room->is_disputed) {
        return;
    }
    for (int i = 0; i < room->member_count && now < room->dispute_ends; i++) {
        if (room->members[i]->is_seated && batch_of(room->members[i], room->disputed_batch) == NULL) {
            return;
        }
    }
    room->is_disputed = false;
    const tw_hash_batch *winner = find_winner(room);
    for (int i = 0; i < room->member_count; i++) {
        tw_member *member = room->members[i];
        const tw_hash_batch *batch = batch_of(member, room->disputed_batch);
        if (differ(winner, batch)) {
            const uint32_t tick = first_differing_tick(winner, batch);
            tw_room_expel(room, member, TW_DESYNC, tick, now);
            tell_of_desync(room, member, tick);
            room->counts->desyncs++;
        }
    }
}
