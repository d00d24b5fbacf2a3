# OpenCV includes this file at the end of its configuration, through OPENCV_CMAKE_HOOKS_DIR. It saves compile time.
if(TARGET opencv_test_imgproc) # keep only the tests of the replaced functions that can run without opencv_extra
  get_target_property(test_sources opencv_test_imgproc SOURCES)
  list(FILTER test_sources INCLUDE REGEX "/test/test_(main|canny|filter|goodfeaturetotrack)\\.cpp$")
  set_target_properties(opencv_test_imgproc PROPERTIES SOURCES "${test_sources}")
endif()
foreach(test_target opencv_test_imgproc opencv_test_ftdsp)
  if(TARGET ${test_target})
    target_compile_options(${test_target} PRIVATE -Og)
  endif()
endforeach()

# Precompiles `header` for the sources of `target` that have the baseline's flags.
function(ftdsp_precompile_header target header)
  if(TARGET ${target})
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.avx[^./]*\\.cpp$")
    set_property(SOURCE ${sources} TARGET_DIRECTORY ${target} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
    target_precompile_headers(${target} PRIVATE "${OPENCV_MODULE_opencv_ftdsp_LOCATION}/${header}")
  endif()
endfunction()
ftdsp_precompile_header(opencv_ftdsp src/precomp.hpp)
ftdsp_precompile_header(opencv_test_ftdsp test/test_precomp.hpp)
