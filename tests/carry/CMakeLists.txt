foreach(name values links state damage)
    tickwell_add_test(carry_${name} ${name}_test.c)
    tickwell_add_fields(test_carry_${name})
endforeach()
