# The stand-alone build and its preload library against conda-forge's OpenCV 5.0.0.
# The speed report is configured too: build the target `report` in build/checks/opencv5.
include("${CMAKE_CURRENT_LIST_DIR}/support/steps.cmake")

create_conda_environment(conda-opencv5 libopencv=5.0.0)
build_project(opencv5 "${SOURCE_DIRECTORY}" opencv_test_ftdsp -DFTDSP_BUILD_TESTS=ON -DFTDSP_BUILD_SAMPLES=OFF
  "-DOpenCV_DIR=${BUILD_DIRECTORY}/conda-opencv5/lib/cmake/opencv5" -DFTDSP_BUILD_PERF=ON EXPECT "ftdsp: OpenCV 5.0.0")
run_accuracy_tests("${BUILD_DIRECTORY}/opencv5/test/opencv_test_ftdsp")
