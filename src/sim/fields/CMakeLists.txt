target_sources(tickwell PRIVATE container_nodes.c grid_nodes.c groups.c json.c node.c node_text.c path.c table.c)
