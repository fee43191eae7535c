# The linker's --wrap is what lets a call of the C library fail.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
    tickwell_add_test(faults test_faults.c faults.c ../assets/scratch.c LABELS native once)
    tickwell_add_test(faults_physics test_physics.c faults.c LABELS native once)
    tickwell_add_test(faults_tables test_tables.c faults.c ../assets/scratch.c LABELS native once)
    target_compile_definitions(test_faults_tables PRIVATE WORK_DIR=".")
    target_compile_definitions(test_faults PRIVATE WORK_DIR=".")
    set(calls malloc calloc realloc fopen fread fwrite fseek fflush fclose fsync ferror rename mkdir opendir readlink
        pthread_create)
    list(TRANSFORM calls PREPEND LINKER:--wrap=)
    target_link_options(test_faults PRIVATE ${calls})
    target_link_options(test_faults_physics PRIVATE ${calls})
    target_link_options(test_faults_tables PRIVATE ${calls})
endif()
