target_sources(tickwell PRIVATE contents_read.c contents_write.c file.c load.c open.c save.c shelf.c slots.c)
