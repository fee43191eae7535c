target_sources(tickwell PRIVATE audio.c fading_ring.c kernels.c limiter.c mixer.c stream.c voice.c)
