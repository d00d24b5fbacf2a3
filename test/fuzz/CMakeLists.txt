cmake_minimum_required(VERSION 4.4)
project(ftdsp_fuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-O1 -fno-inline-functions -fno-unroll-loops -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
  -fno-sanitize-coverage=trace-cmp)
add_link_options(-fsanitize=address,undefined)
add_subdirectory(../.. ftdsp)

add_executable(calls calls.cpp)
add_executable(raw_image raw_image.cpp ../../samples/command/io/raw_layout.cpp
  ../../samples/command/io/sample_type.cpp)
target_link_libraries(calls PRIVATE ftdsp::accelerated -fsanitize=fuzzer)
target_link_libraries(raw_image PRIVATE opencv_core -fsanitize=fuzzer)
