/* A lock for the few instructions that debug mode shares between threads. The base layer has no other. */
#ifndef TW_BASE_SPIN_LOCK_H
#define TW_BASE_SPIN_LOCK_H

#include <stdatomic.h>

static inline void tw_spin_lock(atomic_flag *lock) {
    while (atomic_flag_test_and_set_explicit(lock, memory_order_acquire)) {
    }
}

static inline void tw_spin_unlock(atomic_flag *lock) {
    atomic_flag_clear_explicit(lock, memory_order_release);
}

#endif
