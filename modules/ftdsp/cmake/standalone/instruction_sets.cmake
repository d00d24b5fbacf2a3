# Compiles the sources of each instruction set beyond the baseline.

set(FTDSP_FEATURES_AVX2 SSE3 SSSE3 SSE4_1 SSE4_2 POPCNT FP16 FMA3 AVX AVX2)
set(FTDSP_FLAGS_AVX2 -mavx2 -mfma -mf16c -mpopcnt)
set(FTDSP_FEATURES_AVX512_SKX ${FTDSP_FEATURES_AVX2} AVX_512F AVX512_COMMON AVX512_SKX)
set(FTDSP_FLAGS_AVX512_SKX ${FTDSP_FLAGS_AVX2} -mavx512f -mavx512cd -mavx512vl -mavx512bw -mavx512dq
  -Wno-uninitialized $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>) # GCC warns about its own intrinsics

# Adds `sources` to `target`. The files named *.<set>.cpp become one object file for each instruction set, whose inline
# functions are local. Otherwise the linker could select, say, the AVX-512 copy of std::fill for every caller.
function(ftdsp_add_dispatched_sources target sources)
  # With Clang, CMake prefers LLD, whose older versions lack --force-group-allocation.
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    find_program(FTDSP_PARTIAL_LINKER ld.bfd REQUIRED)
  else()
    set(FTDSP_PARTIAL_LINKER "${CMAKE_LINKER}")
  endif()
  foreach(instruction_set ${FTDSP_INSTRUCTION_SETS})
    string(TOLOWER ${instruction_set} suffix)
    set(own_sources ${sources})
    list(FILTER own_sources INCLUDE REGEX "\\.${suffix}\\.cpp$")
    list(REMOVE_ITEM sources ${own_sources})

    set(objects ${target}_${suffix})
    add_library(${objects} OBJECT ${own_sources})
    set_target_properties(${objects} PROPERTIES POSITION_INDEPENDENT_CODE ON INTERPROCEDURAL_OPTIMIZATION OFF
      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    list(TRANSFORM FTDSP_FEATURES_${instruction_set} PREPEND CV_CPU_COMPILE_ OUTPUT_VARIABLE features)
    target_include_directories(${objects} PRIVATE "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
    target_link_libraries(${objects} PRIVATE opencv_core) # marks OpenCV's headers as system headers
    target_compile_definitions(${objects} PRIVATE "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>"
      CV_CPU_DISPATCH_MODE=${instruction_set} ${features})
    target_compile_options(${objects} PRIVATE "$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>"
      ${FTDSP_FLAGS_${instruction_set}} -fno-lto $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)

    set(merged_object "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${objects}.o")
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/localize_inline_functions.cmake")
    add_custom_command(OUTPUT "${merged_object}" DEPENDS ${objects} "$<TARGET_OBJECTS:${objects}>" "${script}" VERBATIM
      COMMAND "${CMAKE_COMMAND}" "-DLINKER=${FTDSP_PARTIAL_LINKER}" "-DNM=${CMAKE_NM}" "-DOBJCOPY=${CMAKE_OBJCOPY}"
        "-DINPUTS=$<TARGET_OBJECTS:${objects}>" "-DOUTPUT=${merged_object}" -P "${script}")
    list(APPEND sources "${merged_object}")
  endforeach()
  target_sources(${target} PRIVATE ${sources})
endfunction()
