# Other configurations of OpenCV. Each build takes minutes, so it combines several. -DONLY=NAME selects one.
include("${CMAKE_CURRENT_LIST_DIR}/support/steps.cmake")

# Builds test/consumer with the stand-alone project against the OpenCV in BUILD_DIRECTORY/<name>.
function(build_consumer name)
  build_project(${name}-consumer "${SOURCE_DIRECTORY}/test/consumer" consumer "-DOpenCV_DIR=${BUILD_DIRECTORY}/${name}"
    -DFTDSP_URL=unused "-DFETCHCONTENT_SOURCE_DIR_FTDSP=${SOURCE_DIRECTORY}" -DCMAKE_BUILD_TYPE=Release
    -DCMAKE_CXX_FLAGS_RELEASE=-O0 ${ARGN})
endfunction()

# OpenCV 4.6.0, static, with a copy of the module, and with a vendor's HAL that ftdsp must chain to.
function(check_static)
  file(REMOVE_RECURSE "${BUILD_DIRECTORY}/other_modules")
  file(COPY "${SOURCE_DIRECTORY}/modules/ftdsp" DESTINATION "${BUILD_DIRECTORY}/other_modules")
  build_opencv(static 4.6.0 opencv_test_ftdsp -DBUILD_SHARED_LIBS=OFF
    "-DOPENCV_EXTRA_MODULES_PATH=${BUILD_DIRECTORY}/other_modules" "-DOpenCV_HAL_DIR=${CMAKE_CURRENT_LIST_DIR}/vendor_hal")
  build_project(static-vendor "${CMAKE_CURRENT_LIST_DIR}/vendor_hal" all "-DOpenCV_DIR=${BUILD_DIRECTORY}/static")
  run_command("${BUILD_DIRECTORY}/static-vendor/test_vendor_hal")
  run_accuracy_tests("${BUILD_DIRECTORY}/static/bin/opencv_test_ftdsp")
endfunction()

# opencv_world with the module in it, without OpenCL.
function(check_world)
  build_opencv(world 4.10.0 opencv_test_ftdsp -DBUILD_opencv_world=ON -DWITH_OPENCL=OFF -DCMAKE_EXPORT_COMPILE_COMMANDS=ON)
  file(STRINGS "${BUILD_DIRECTORY}/world/compile_commands.json" commands REGEX "\"command\".*-std=[a-z+]+23")
  list(FILTER commands EXCLUDE REGEX "-c [^ ]*(/ftdsp/|_ftdsp|test_dialect|/world/(common|ops)/)")
  if(commands)
    message(FATAL_ERROR "Sources of other modules are compiled as C++23: ${commands}")
  endif()
  build_consumer(world EXPECT "already has the module")
  expect_output("^4 36 2 $" "${BUILD_DIRECTORY}/world-consumer/consumer")
  run_accuracy_tests("${BUILD_DIRECTORY}/world/bin/opencv_test_ftdsp")
endfunction()

# Without intrinsics the module must disable itself. That leaves an opencv_world to build the stand-alone library against.
function(check_unsupported)
  build_opencv(unsupported 4.10.0 opencv_world -DCV_ENABLE_INTRINSICS=OFF -DBUILD_opencv_world=ON -DWITH_OPENCL=OFF
    -DBUILD_LIST=ftdsp,imgproc -DBUILD_TESTS=OFF -DCMAKE_CXX_FLAGS_RELEASE=-O0
    -DBUILD_opencv_imgcodecs=OFF -DBUILD_opencv_highgui=OFF # opencv_world tests these, whatever BUILD_LIST says
    EXPECT "ftdsp is disabled: it needs OpenCV's universal intrinsics")
  build_consumer(unsupported)
  expect_output("^4 36 2 $" "${BUILD_DIRECTORY}/unsupported-consumer/consumer")
  expect_output("inactive for [^ ]*libopencv_imgproc[^ ]* it was built for libopencv_world.so.410"
    "${CMAKE_COMMAND}" -E env OPENCV_FTDSP_VERBOSE=1
    "LD_PRELOAD=${BUILD_DIRECTORY}/unsupported-consumer/_deps/ftdsp-build/libopencv_ftdsp_preload.so"
    /usr/bin/python3 -c "import cv2, numpy\ncv2.Sobel(numpy.zeros((4, 4)), -1, 1, 0)")
endfunction()

if(NOT ONLY)
  set(ONLY static world unsupported)
endif()
foreach(name ${ONLY})
  cmake_language(CALL check_${name})
endforeach()
