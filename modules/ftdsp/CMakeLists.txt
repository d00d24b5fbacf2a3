set(the_description "Fast Sobel and mask-aware blur in FT-M7002 intrinsics")

if(NOT (X86_64 OR AARCH64))
  message(STATUS "ftdsp: disabled, because it is tested only on x86-64 and AArch64")
  ocv_module_disable(ftdsp)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/cmake/dispatch.cmake")
foreach(file ${FTDSP_DISPATCHED_FILES})
  ocv_add_dispatched_file(${file} ${FTDSP_DISPATCH})
endforeach()

ocv_define_module(ftdsp opencv_core WRAP python)

foreach(target opencv_test_ftdsp opencv_perf_ftdsp)
  if(TARGET ${target})
    target_compile_features(${target} PRIVATE cxx_std_23)
  endif()
endforeach()
