#include "bench.h"

int main(void) {
    return run_layout_tests() + run_input_tests() + run_drag_tests() + run_field_tests() +
           run_painting_tests() + run_local_tests() + run_damage_tests();
}
