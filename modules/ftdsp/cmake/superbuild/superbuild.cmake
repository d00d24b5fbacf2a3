# Builds OpenCV with the module in it, and then this project's programs against that OpenCV.
include(ExternalProject)
include("${CMAKE_CURRENT_LIST_DIR}/opencv_options.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/opencv_source.cmake")

set(FTDSP_OPENCV_SOURCE "" CACHE PATH "A directory with OpenCV's source; if empty, 4.10.0 is downloaded")

set(source "${FTDSP_OPENCV_SOURCE}")
if(NOT source)
  set(source "${PROJECT_BINARY_DIR}/opencv-source")
  ftdsp_get_opencv_source(4.10.0 "${source}")
elseif(NOT EXISTS "${source}/modules/imgproc")
  message(FATAL_ERROR "${source} does not hold OpenCV's source: it has no modules/imgproc")
endif()

# CMake refuses to reuse a build directory for another source.
if(EXISTS "${PROJECT_BINARY_DIR}/opencv/CMakeCache.txt")
  load_cache("${PROJECT_BINARY_DIR}/opencv" READ_WITH_PREFIX previous_ CMAKE_HOME_DIRECTORY)
  file(REAL_PATH "${previous_CMAKE_HOME_DIRECTORY}" previous_source)
  file(REAL_PATH "${source}" current_source)
  if(NOT previous_source STREQUAL current_source)
    file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/opencv" "${PROJECT_BINARY_DIR}/programs" "${PROJECT_BINARY_DIR}/steps")
  endif()
endif()

# OpenCV's configuration is the same whatever is built, since a change to it recompiles every module.
set(modules core,imgproc,imgcodecs,ftdsp,videoio,highgui,ts,python3) # ts requires videoio and highgui
set(targets opencv_imgproc opencv_imgcodecs)
if(FTDSP_BUILD_TESTS OR FTDSP_BUILD_PERF)
  list(APPEND targets opencv_perf_ftdsp opencv_python3)
endif()
if(FTDSP_BUILD_TESTS)
  list(APPEND targets opencv_test_ftdsp opencv_test_imgproc)
endif()

set(common "-DCMAKE_BUILD_TYPE=${CMAKE_BUILD_TYPE}" "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}"
  "-DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON)

# The steps share the terminal, so only one of them runs at a time.
function(ftdsp_add_build name)
  ExternalProject_Add(${name} BINARY_DIR "${PROJECT_BINARY_DIR}/${name}" PREFIX "${PROJECT_BINARY_DIR}/steps"
    BUILD_ALWAYS ON USES_TERMINAL_CONFIGURE ON USES_TERMINAL_BUILD ON INSTALL_COMMAND "" ${ARGN})
endfunction()

ftdsp_add_build(opencv SOURCE_DIR "${source}"
  CMAKE_ARGS -UPYTHON3* # OpenCV would keep a failed search for NumPy in its cache
    ${common} ${FTDSP_OPENCV_OPTIONS} "-DOPENCV_EXTRA_MODULES_PATH=${PROJECT_SOURCE_DIR}/modules"
    "-DBUILD_LIST=${modules}" "-DPYTHON3_EXECUTABLE=${FTDSP_PYTHON}" "-DPYTHON_DEFAULT_EXECUTABLE=${FTDSP_PYTHON}"
  BUILD_COMMAND "${CMAKE_COMMAND}" --build . --target ${targets})

list(APPEND common -DFTDSP_BUILD_TESTS=${FTDSP_BUILD_TESTS} "-DFTDSP_PYTHON=${FTDSP_PYTHON}")
ftdsp_add_build(programs SOURCE_DIR "${PROJECT_SOURCE_DIR}" DEPENDS opencv
  CMAKE_ARGS ${common} "-DOpenCV_DIR=${PROJECT_BINARY_DIR}/opencv" "-DFTDSP_OPENCV_SOURCE=${source}"
    -DFTDSP_BUILD_PERF=${FTDSP_BUILD_PERF})

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/demo")
add_custom_target(demo DEPENDS programs USES_TERMINAL
  COMMAND programs/samples/demo "${source}/samples/data/building.jpg" "${PROJECT_BINARY_DIR}/demo")

if(FTDSP_BUILD_TESTS)
  # The same sources against the system's OpenCV: as users install them, and under the sanitizers.
  ftdsp_add_build(standalone SOURCE_DIR "${PROJECT_SOURCE_DIR}" CMAKE_ARGS ${common})
  ftdsp_add_build(sanitized SOURCE_DIR "${PROJECT_SOURCE_DIR}"
    CMAKE_ARGS ${common} -DFTDSP_SANITIZE=address,undefined -DFTDSP_BUILD_SAMPLES=OFF)
  # The sanitized tests take longest, so they start first.
  file(WRITE "${PROJECT_BINARY_DIR}/tests.cmake" "subdirs(sanitized programs standalone)\n")
  set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES "${PROJECT_BINARY_DIR}/tests.cmake")
endif()
