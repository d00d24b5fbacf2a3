# The tests under ThreadSanitizer.
include("${CMAKE_CURRENT_LIST_DIR}/support/steps.cmake")

build_project(threads "${SOURCE_DIRECTORY}" opencv_test_ftdsp
  -DFTDSP_BUILD_TESTS=ON -DFTDSP_BUILD_SAMPLES=OFF -DFTDSP_SANITIZE=thread)
run_accuracy_tests(TSAN_OPTIONS=halt_on_error=1 "${BUILD_DIRECTORY}/threads/test/opencv_test_ftdsp")
