#include <stdio.h>

FILE *copy_of_stderr;

__attribute__((constructor)) static void copy_stderr(void) {
    copy_of_stderr = stderr;
}
