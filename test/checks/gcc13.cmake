# Compiles every source with conda-forge's GCC 13, the oldest supported compiler, and fails on any warning.
include("${CMAKE_CURRENT_LIST_DIR}/support/steps.cmake")

create_conda_environment(conda-gcc13 gxx_impl_linux-64=13)
set(libraries /usr/lib/x86_64-linux-gnu) # conda's compiler does not know Debian's multiarch directories
build_project(gcc13 "${SOURCE_DIRECTORY}" all -DFTDSP_BUILD_TESTS=ON -DFTDSP_BUILD_PERF=ON
  "-DCMAKE_CXX_COMPILER=${BUILD_DIRECTORY}/conda-gcc13/bin/x86_64-conda-linux-gnu-g++"
  "-DCMAKE_CXX_FLAGS=--sysroot=/ -B${libraries} -idirafter /usr/include/x86_64-linux-gnu"
  -DCMAKE_LIBRARY_ARCHITECTURE=x86_64-linux-gnu -DCMAKE_CXX_FLAGS_RELEASE=-O0 -DCMAKE_COMPILE_WARNING_AS_ERROR=ON)
expect_output("Sobel: 1 handled" "${CMAKE_COMMAND}" -E env OPENCV_FTDSP_VERBOSE=1 "${BUILD_DIRECTORY}/gcc13/samples/tutorial")
