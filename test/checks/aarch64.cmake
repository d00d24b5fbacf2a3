# The accuracy tests on NEON, under qemu-user. This checks the results, not the speed.
include("${CMAKE_CURRENT_LIST_DIR}/support/steps.cmake")

create_conda_environment(conda-aarch64 gxx_impl_linux-aarch64) # Debian 12's cross compiler is too old
set(toolchain "${BUILD_DIRECTORY}/conda-aarch64")
set(triple aarch64-conda-linux-gnu)

set(zlib "${BUILD_DIRECTORY}/zlib-arm64") # OpenCV requires it
if(NOT EXISTS "${zlib}/include")
  ftdsp_run_private_apt_get(deb bookworm "${zlib}" download zlib1g-dev:arm64)
  file(GLOB package "${zlib}/*.deb")
  run_command(dpkg-deb --extract "${package}" "${zlib}")
  file(RENAME "${zlib}/usr/include" "${zlib}/include") # OpenCV ignores a directory that ends in /usr/include
endif()

build_opencv(aarch64 4.10.0 opencv_test_ftdsp -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64
  "-DCMAKE_C_COMPILER=${toolchain}/bin/${triple}-gcc" "-DCMAKE_CXX_COMPILER=${toolchain}/bin/${triple}-g++"
  "-DCMAKE_EXE_LINKER_FLAGS=-static-libstdc++ -static-libgcc"
  -DWITH_OPENCL=OFF -DOPENCV_ENABLE_PKG_CONFIG=OFF -DBUILD_SHARED_LIBS=OFF
  "-DZLIB_INCLUDE_DIR=${zlib}/include" "-DZLIB_LIBRARY=${zlib}/usr/lib/aarch64-linux-gnu/libz.a")
run_accuracy_tests(FTDSP_EXPECTED_INSTRUCTION_SET=NEON
  qemu-aarch64 -L "${toolchain}/${triple}/sysroot" "${BUILD_DIRECTORY}/aarch64/bin/opencv_test_ftdsp")
