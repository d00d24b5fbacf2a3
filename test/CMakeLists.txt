# Registers the tests that suit this build: an OpenCV with the module in it, or the stand-alone library.

function(ftdsp_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "COMMAND;ENVIRONMENT")
  get_filename_component(build "${PROJECT_BINARY_DIR}" NAME)
  add_test(NAME ${build}.${name} COMMAND ${test_COMMAND})
  set_tests_properties(${build}.${name} PROPERTIES ENVIRONMENT "${test_ENVIRONMENT}" TIMEOUT 1500
    FAIL_REGULAR_EXPRESSION "Running 0 tests") # a filter that no longer matches
endfunction()

# Runs pytest on PATH, a file or directory relative to test/ that defaults to test_<name>.py.
# The tests can import support.py, and modules from the PYTHONPATH directories.
function(ftdsp_add_pytest name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "PATH" "PYTHONPATH;ENVIRONMENT")
  if(NOT test_PATH)
    set(test_PATH test_${name}.py)
  endif()
  cmake_path(ABSOLUTE_PATH test_PATH BASE_DIRECTORY "${PROJECT_SOURCE_DIR}/test")
  string(JOIN ":" python_path "${PROJECT_SOURCE_DIR}/test" ${test_PYTHONPATH})
  ftdsp_add_test(${name} COMMAND "${FTDSP_PYTHON}" -B -m pytest -q -p no:cacheprovider "${test_PATH}"
    ENVIRONMENT "FTDSP_BUILD=${PROJECT_BINARY_DIR}" "PYTHONPATH=${python_path}"
      "CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}" ${test_ENVIRONMENT})
endfunction()

if(FTDSP_IN_OPENCV)
  set(suite "${OpenCV_DIR}/bin/opencv_test_ftdsp")
  set(cpu_config "${OpenCV_DIR}/cv_cpu_config.h")
else()
  find_package(GTest REQUIRED)
  file(GLOB sources CONFIGURE_DEPENDS "${FTDSP_MODULE_DIR}/test/*.cpp")
  ftdsp_generate_dispatched_file(sources "${FTDSP_MODULE_DIR}/test" test_dialect ../src/precomp.hpp)
  add_executable(opencv_test_ftdsp)
  ftdsp_add_dispatched_sources(opencv_test_ftdsp "${sources}")
  target_include_directories(opencv_test_ftdsp PRIVATE standalone_ts "${FTDSP_GENERATED_DIR}")
  target_compile_definitions(opencv_test_ftdsp PRIVATE __OPENCV_BUILD)
  target_compile_options(opencv_test_ftdsp PRIVATE -Og)
  target_precompile_headers(opencv_test_ftdsp PRIVATE "${FTDSP_MODULE_DIR}/test/test_precomp.hpp")
  if(FTDSP_SANITIZE MATCHES thread)
    target_compile_definitions(opencv_test_ftdsp PRIVATE FTDSP_THREAD_SANITIZER)
  endif()
  target_link_libraries(opencv_test_ftdsp PRIVATE ftdsp::accelerated GTest::gtest)
  set(suite "$<TARGET_FILE:opencv_test_ftdsp>")
  set(cpu_config "${FTDSP_GENERATED_DIR}/cv_cpu_config.h")
endif()

set(no_device OPENCV_OPENCL_RUNTIME=disabled)
set(slow "")
if(FTDSP_SANITIZE)
  include(slow_tests.cmake)
  set(slow ":${FTDSP_SLOW_TESTS}")
endif()

# The whole suite runs on the widest instruction set, and the host's tests again on each narrower one.
include(instruction_sets.cmake)
ftdsp_list_instruction_sets(instruction_sets "${cpu_config}")
set(disabled_sets "")
foreach(instruction_set ${instruction_sets})
  set(environment ${no_device} FTDSP_EXPECTED_INSTRUCTION_SET=${instruction_set})
  if(NOT disabled_sets)
    ftdsp_add_test(accuracy COMMAND ${suite} "--gtest_filter=-OpenCL*${slow}" ENVIRONMENT ${environment})
  else()
    string(TOLOWER ${instruction_set} suffix)
    ftdsp_add_test(accuracy.${suffix} COMMAND ${suite} "--gtest_filter=Host/*:InstructionSet.*-${slow}"
      ENVIRONMENT ${environment} OPENCV_CPU_DISABLE=${disabled_sets})
  endif()
  string(JOIN "," disabled_sets ${disabled_sets} ${instruction_set})
endforeach()
ftdsp_add_test(opencl.no_device COMMAND ${suite} --gtest_filter=UMatOnCpu/* ENVIRONMENT ${no_device})
if(FTDSP_SANITIZE)
  return()
endif()

set(pocl OPENCV_OPENCL_DEVICE=:CPU: OPENCV_OPENCL_CACHE_ENABLE=0 "POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/pocl")
if(FTDSP_IN_OPENCV)
  ftdsp_add_test(opencl COMMAND ${suite} --gtest_filter=OpenCL* ENVIRONMENT ${pocl})
  ftdsp_add_test(opencl.small_device COMMAND ${suite} --gtest_filter=SmallDevice*
    ENVIRONMENT ${pocl} POCL_MAX_WORK_GROUP_SIZE=32)
  ftdsp_add_pytest(in_opencv ENVIRONMENT "FTDSP_OPENCV_BUILD=${OpenCV_DIR}"
    "FTDSP_OPENCV_SOURCE=${FTDSP_OPENCV_SOURCE}" FTDSP_OPENCV_VERSION=${OpenCV_VERSION})
  ftdsp_add_test(paper_schedule COMMAND report paper --filter 128x128)
  ftdsp_add_test(houdini_kernels COMMAND report opencl --filter "64x64 32FC1, disc, N=1000" ENVIRONMENT ${pocl})
  ftdsp_add_pytest(doxygen)
else()
  ftdsp_add_test(opencl COMMAND ${suite} --gtest_filter=OpenCL.*:OpenCL*0_to_100* ENVIRONMENT ${pocl})
  ftdsp_add_test(custom_kernel COMMAND custom_kernel)
  ftdsp_add_pytest(preload)
  ftdsp_add_pytest(install)
  ftdsp_add_pytest(generators)
endif()

file(GLOB test_lists CONFIGURE_DEPENDS */tests.cmake)
foreach(test_list ${test_lists})
  include("${test_list}")
endforeach()
