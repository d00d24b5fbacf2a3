# Functions that the long checks share. The checks run outside CI, through `./build.sh check NAME`.
cmake_minimum_required(VERSION 4.4)
get_filename_component(SOURCE_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(BUILD_DIRECTORY "${SOURCE_DIRECTORY}/build/checks")
include("${SOURCE_DIRECTORY}/modules/ftdsp/cmake/superbuild/opencv_options.cmake")
include("${SOURCE_DIRECTORY}/modules/ftdsp/cmake/superbuild/opencv_source.cmake")

function(run_command)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Fails unless the command succeeds and its output, with each run of whitespace as one space, matches `pattern`.
function(expect_output pattern)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output ERROR_VARIABLE output RESULT_VARIABLE status)
  string(REGEX REPLACE "[ \n]+" " " normalized_output "${output}")
  if(NOT status EQUAL 0 OR NOT normalized_output MATCHES "${pattern}")
    message(FATAL_ERROR "${ARGN}\nexited with ${status}; expected 0 and a match of '${pattern}' in:\n${output}")
  endif()
endfunction()

# Configures `source` in BUILD_DIRECTORY/<name>. The other arguments are CMake options, and EXPECT <pattern>.
function(configure_project name source)
  cmake_parse_arguments(PARSE_ARGV 2 argument "" EXPECT "")
  message(STATUS "Configuring ${name}")
  expect_output("${argument_EXPECT}" "${CMAKE_COMMAND}" -S "${source}" -B "${BUILD_DIRECTORY}/${name}" -G Ninja
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache ${argument_UNPARSED_ARGUMENTS})
endfunction()

function(build_project name source targets)
  configure_project(${name} "${source}" ${ARGN})
  run_command("${CMAKE_COMMAND}" --build "${BUILD_DIRECTORY}/${name}" --target ${targets})
endfunction()

# Builds OpenCV with the module in it. Speed is not under test, so optimization is low.
function(build_opencv name version targets)
  ftdsp_get_opencv_source(${version} "${BUILD_DIRECTORY}/opencv-${version}")
  build_project(${name} "${BUILD_DIRECTORY}/opencv-${version}" "${targets}" ${FTDSP_OPENCV_OPTIONS}
    "-DOPENCV_EXTRA_MODULES_PATH=${SOURCE_DIRECTORY}/modules" -DBUILD_LIST=ftdsp,imgproc,imgcodecs,videoio,highgui,ts
    -DCMAKE_CXX_FLAGS_RELEASE=-O1 -DCPU_DISPATCH= -DBUILD_PERF_TESTS=OFF
    -DWITH_PNG=OFF -DWITH_JPEG=OFF -DWITH_TIFF=OFF -DWITH_OPENEXR=OFF ${ARGN})
endfunction()

# Installs conda-forge packages in BUILD_DIRECTORY/<name>, unless that exists.
function(create_conda_environment name)
  if(NOT EXISTS "${BUILD_DIRECTORY}/${name}/conda-meta")
    find_program(micromamba micromamba REQUIRED)
    run_command("${micromamba}" create --yes --prefix "${BUILD_DIRECTORY}/${name}"
      --override-channels --channel conda-forge ${ARGN})
  endif()
endfunction()

# Runs opencv_test_ftdsp without OpenCL and without its slow tests. -DFILTER=PATTERN replaces that selection.
function(run_accuracy_tests)
  if(NOT FILTER)
    include("${SOURCE_DIRECTORY}/test/slow_tests.cmake")
    set(FILTER "-OpenCL*:${FTDSP_SLOW_TESTS}")
  endif()
  run_command("${CMAKE_COMMAND}" -E env OPENCV_OPENCL_RUNTIME=disabled ${ARGN} "--gtest_filter=${FILTER}")
endfunction()
