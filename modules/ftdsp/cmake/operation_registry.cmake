# Reads operations.cmake into variables of the including scope.
cmake_policy(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/declarations.cmake")

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH FTDSP_MODULE_DIR)
set(FTDSP_INSTRUCTION_SETS AVX2 AVX512_SKX) # beyond the baseline
set(FTDSP_KERNEL_FILES "")
set(FTDSP_DISPATCHED_FILES "")
set(FTDSP_ADAPTERS "")

# ftdsp_add_operation(<directory under src/> [KERNELS <stem>...] [DISPATCHED <stem>...] [DROP_INS <drop-in>...])
#
# KERNELS     <stem>.hpp declares functions `R name(Target target, ...);`, and <stem>.simd.hpp defines each one,
#             without that first parameter, in namespace cv::ftdsp::FT_TARGET. The build compiles the definitions
#             for each instruction set and for the M7002, and generates the declared functions, which dispatch.
#             The stem `kernels` is the default, if the directory has a kernels.hpp and a kernels.simd.hpp.
# DISPATCHED  Host-only code in OpenCV's own convention: <stem>.simd.hpp, with a hand-written <stem>.dispatch.cpp.
# DROP_INS    <function>:<adapter>[:<hook>] replaces cv::<function> by hooks::<adapter> of hal/imgproc.hpp. If
#             OpenCV has cv_hal_<hook>, the in-tree build instead uses the hook that is named after the adapter:
#             hooks::cannyDeriv for tryCannyDeriv.
function(ftdsp_add_operation directory)
  cmake_parse_arguments(PARSE_ARGV 1 operation "" "" "KERNELS;DISPATCHED;DROP_INS")
  set(path "${FTDSP_MODULE_DIR}/src/${directory}")
  if(operation_UNPARSED_ARGUMENTS OR NOT IS_DIRECTORY "${path}")
    message(FATAL_ERROR "ftdsp_add_operation(${directory} ${ARGN}): no such directory, or an unknown argument")
  endif()
  if(EXISTS "${path}/kernels.hpp" AND EXISTS "${path}/kernels.simd.hpp" AND NOT kernels IN_LIST operation_DISPATCHED)
    list(APPEND operation_KERNELS kernels)
    list(REMOVE_DUPLICATES operation_KERNELS)
  endif()
  list(TRANSFORM operation_KERNELS PREPEND "${directory}/")
  list(TRANSFORM operation_DISPATCHED PREPEND "${directory}/")
  list(APPEND FTDSP_KERNEL_FILES ${operation_KERNELS})
  list(APPEND FTDSP_DISPATCHED_FILES ${operation_DISPATCHED})

  foreach(drop_in ${operation_DROP_INS})
    if(NOT drop_in MATCHES "^([A-Za-z0-9]+):(try[A-Za-z0-9]+):?([A-Za-z0-9_]*)$")
      message(FATAL_ERROR "The drop-in '${drop_in}' is not of the form <function>:<adapter>[:<hook>]")
    endif()
    list(APPEND FTDSP_ADAPTERS ${CMAKE_MATCH_2})
    set(FTDSP_FUNCTION_${CMAKE_MATCH_2} "${CMAKE_MATCH_1}" PARENT_SCOPE)
    set(FTDSP_HOOK_${CMAKE_MATCH_2} "${CMAKE_MATCH_3}" PARENT_SCOPE)
  endforeach()
  return(PROPAGATE FTDSP_KERNEL_FILES FTDSP_DISPATCHED_FILES FTDSP_ADAPTERS)
endfunction()

# Parses hooks::<name> of hal/imgproc.hpp, like ftdsp_parse_parameters.
function(ftdsp_parse_hook_declaration prefix name)
  ftdsp_read_source(header "${FTDSP_MODULE_DIR}/include/opencv2/ftdsp/hal/imgproc.hpp")
  ftdsp_find_parameter_lists(parameters "${header}" "CV_EXPORTS [a-z]+ ${name}")
  if(NOT parameters)
    message(FATAL_ERROR "operations.cmake needs hooks::${name}, which hal/imgproc.hpp does not declare")
  endif()
  ftdsp_parse_parameters(${prefix} "${parameters}")
  return(PROPAGATE ${prefix}_TYPES ${prefix}_NAMES ${prefix}_DEFAULTS ${prefix}_PARAMETERS ${prefix}_ARGUMENTS)
endfunction()

# Returns the adapter's name without `try`, in lower camel case.
function(ftdsp_get_drop_in_name output adapter)
  string(SUBSTRING ${adapter} 3 1 initial)
  string(SUBSTRING ${adapter} 4 -1 remainder)
  string(TOLOWER ${initial} initial)
  set(${output} ${initial}${remainder} PARENT_SCOPE)
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/operations.cmake")
