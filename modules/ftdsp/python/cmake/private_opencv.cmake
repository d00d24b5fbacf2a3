# Builds the static OpenCV core that the package links, and sets OpenCV_DIR to it, unless OpenCV_DIR is given.
# pyproject.toml includes this file after project(). The build happens while configuring, for find_package().
include("${CMAKE_CURRENT_LIST_DIR}/../../cmake/superbuild/opencv_options.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../../cmake/superbuild/opencv_source.cmake")

function(ftdsp_build_private_opencv source_directory build_directory)
  # The kernels have their own dispatch; core only supplies cv::Mat, conversions and the thread pool.
  set(options ${FTDSP_OPENCV_OPTIONS} -DBUILD_LIST=core -DBUILD_SHARED_LIBS=OFF -DCPU_DISPATCH= -DCV_TRACE=OFF
    -DBUILD_TESTS=OFF -DBUILD_PERF_TESTS=OFF -DPARALLEL_ENABLE_PLUGINS=OFF -DOPENCV_PYTHON_SKIP_DETECTION=ON
    -DCMAKE_BUILD_TYPE=Release "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG")
  foreach(feature OPENCL PNG JPEG TIFF OPENEXR)
    list(APPEND options -DWITH_${feature}=OFF)
  endforeach()
  foreach(variable CMAKE_MAKE_PROGRAM CMAKE_CXX_COMPILER_LAUNCHER)
    list(APPEND options "-D${variable}=${${variable}}")
  endforeach()
  # A changed -DCMAKE_CXX_COMPILER would make CMake discard the options, so the compiler goes through CXX.
  execute_process(COMMAND "${CMAKE_COMMAND}" -S "${source_directory}" -B "${build_directory}"
    -G "${CMAKE_GENERATOR}" -Wno-deprecated -Wno-unused-cli --log-level=WARNING ${options}
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}" COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND "${CMAKE_COMMAND}" --build "${build_directory}" --target opencv_core
    COMMAND_ERROR_IS_FATAL ANY)
endfunction()

if(NOT OpenCV_DIR OR OpenCV_DIR STREQUAL "${CMAKE_BINARY_DIR}/opencv")
  if(NOT FTDSP_OPENCV_SOURCE)
    set(FTDSP_OPENCV_SOURCE "${CMAKE_BINARY_DIR}/opencv-source")
    ftdsp_get_opencv_source(4.10.0 "${FTDSP_OPENCV_SOURCE}")
  endif()
  set(OpenCV_DIR "${CMAKE_BINARY_DIR}/opencv")
  ftdsp_build_private_opencv("${FTDSP_OPENCV_SOURCE}" "${OpenCV_DIR}")
  install(FILES "${FTDSP_OPENCV_SOURCE}/LICENSE" "${FTDSP_OPENCV_SOURCE}/COPYRIGHT"
    DESTINATION "${SKBUILD_METADATA_DIR}/licenses/opencv" COMPONENT python)
endif()
