/* Blocks of plain bytes. Each has a row in TW_TABLE_HEAP_SITES, which gives it its type. */
#include <tickwell/internal/warnings.h>

#include "sim/containers/heap.h"

static void add_site(tw_sim *sim, tw_heap_block *block, tw_id site) {
    block->site_row = (uint32_t)(sim->heap_sites.size / sizeof site);
    tw_buffer_append(&sim->heap_sites, &site, sizeof site);
}

tw_id *tw_ref_site(const tw_sim *sim, const tw_heap_block *block) {
    TW_ASSERT(block->site_row < sim->heap_sites.size / sizeof(tw_id), "the heap came without its sites");
    return (tw_id *)(void *)sim->heap_sites.bytes + block->site_row;
}

tw_heap_block *tw_ref_make(tw_sim *sim, size_t size, tw_id site, uint32_t id) {
    tw_heap_block *block = tw_buffer_reserve(&sim->heap_sites, sizeof site)
                               ? tw_heap_make(sim, tw_bytes_shape(TW_FORM_REF), size, id)
                               : NULL;
    if (block != NULL) {
        add_site(sim, block, site);
        tw_rows_resize(sim, block, (uint32_t)size);
    }
    return block;
}

tw_ref tw_typed_ref_alloc(const char *site, tw_sim *sim, size_t size) {
    const tw_heap_block *block =
        tw_heap_warn_if_refused(sim, tw_ref_make(sim, size, tw_site_id(site), 0), "tw_ref_alloc");
    return block != NULL ? (tw_ref){tw_heap_name_of(block)} : (tw_ref){0};
}

/* A ref to a block that was freed is no mistake, so that a game can ask whether it was. */
static tw_heap_block *find(const tw_sim *sim, tw_ref ref) {
    return ref.internal.mark == tw_heap_mark(TW_FORM_REF) ? tw_heap_find(sim, ref.internal) : NULL;
}

bool tw_typed_ref_resize(const char *site, tw_sim *sim, tw_ref ref, size_t size) {
    tw_heap_block *block = find(sim, ref);
    if (block == NULL) {
        TW_MISUSE("tw_ref_resize", "the ref is none, or its block was freed");
        return false;
    }
    if (size > block->capacity) {
        const uint64_t usual = (uint64_t)block->capacity + block->capacity / 2;
        block = tw_buffer_reserve(&sim->heap_sites, sizeof(tw_id))
                    ? tw_heap_outgrow(sim, block, size > usual ? size : usual)
                    : NULL;
        tw_heap_warn_if_refused(sim, block, "tw_ref_resize");
        if (block == NULL) {
            return false;
        }
        tw_rows_join_early(sim, block);
        add_site(sim, block, 0);
    }
    *tw_ref_site(sim, block) = tw_site_id(site);
    tw_rows_resize(sim, block, (uint32_t)size);
    return true;
}

void tw_ref_free(tw_sim *sim, tw_ref *ref) {
    tw_heap_block *block = tw_heap_open(sim, ref->internal, tw_bytes_shape(TW_FORM_REF), __func__);
    if (block != NULL) {
        tw_heap_release(sim, block);
    }
    *ref = (tw_ref){0};
}

void *tw_untyped_ref_at(const tw_sim *sim, tw_ref ref) {
    const tw_heap_block *block = find(sim, ref);
    return block != NULL ? tw_heap_body(block) : NULL;
}

size_t tw_ref_size(const tw_sim *sim, tw_ref ref) {
    const tw_heap_block *block = find(sim, ref);
    return block != NULL ? block->rows : 0;
}

bool tw_ref_equals(tw_ref a, tw_ref b) {
    return a.internal.mark == b.internal.mark && a.internal.id == b.internal.id;
}
