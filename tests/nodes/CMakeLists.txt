tickwell_add_test(nodes node_test.c)
tickwell_add_fields(test_nodes)
