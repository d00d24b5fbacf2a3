# OpenCV 4's headers add enumerators of different types, which C++20 deprecates.
set(FTDSP_CXX23_OPTIONS -Wno-deprecated-enum-enum-conversion)

function(ftdsp_use_cxx23 target)
  target_compile_features(${target} PRIVATE cxx_std_23)
  target_compile_options(${target} PRIVATE ${FTDSP_CXX23_OPTIONS})
endfunction()
