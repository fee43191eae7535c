tickwell_add_test(library_allocator allocator_test.c)
tickwell_add_test(library_heap heap_test.c LABELS threads)
