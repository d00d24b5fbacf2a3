# A gtest filter for the tests that only repeat others at a larger size, or that measure the process's memory.
# The sanitizer builds and the long checks leave them out.
set(FTDSP_SLOW_TESTS *_slow*:*2_to_the_31*:M7002*many_tiles*:M7002*long_runs*)
