target_sources(tickwell PRIVATE audio.c kernels.c limiter.c mixer.c stream.c voice.c)
