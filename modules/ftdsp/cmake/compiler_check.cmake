cmake_policy(VERSION 3.25)

# Returns why the compiler cannot build the module, or an empty string.
function(ftdsp_check_compiler output)
  set(${output} "" PARENT_SCOPE)
  if(cxx_std_23 IN_LIST CMAKE_CXX_COMPILE_FEATURES AND NOT FTDSP_HAVE_STD_EXPECTED)
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    try_compile(FTDSP_HAVE_STD_EXPECTED
      SOURCE_FROM_CONTENT expected.cpp "#include <expected>\nstd::expected<int, int> value;\n" CXX_STANDARD 23)
  endif()
  if(NOT FTDSP_HAVE_STD_EXPECTED OR (CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13))
    set(${output} "it needs C++23 as of GCC 13, not ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" PARENT_SCOPE)
  endif()
endfunction()
