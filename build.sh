#!/usr/bin/env bash
# Installs the missing Debian packages, checks the tools' versions, and runs CMake.
set -euo pipefail
opencv_source=${OPENCV_SOURCE:+$(realpath "$OPENCV_SOURCE")}
cd "$(dirname "$0")"

print_usage() {
    cat <<'TEXT'
usage: ./build.sh COMMAND [ARGUMENTS]
  demo     build OpenCV with ftdsp, and run both on a photograph
  test     build and run the tests; arguments go to ctest
  bench    build and print the speed report; arguments go to it (try --help)
  package  make a .deb against the system's OpenCV
  wheel    make the Python wheel; arguments go to cmake
  check    run a long check by name; further arguments go to cmake
OPENCV_SOURCE=DIRECTORY uses that source of OpenCV instead of downloading 4.10.0.
TEXT
    echo "The checks are: $(basename -s .cmake test/checks/*.cmake | xargs)"
}

tool_packages=(build-essential cmake ninja-build ccache)
sample_packages=(libcli11-dev libgdal-dev libopenexr-dev libtiff-dev libpng-dev libexif-dev pkg-config)
# OpenCV caches what its first configuration detects, so every command that configures it installs all of these.
opencv_packages=(git ca-certificates xz-utils debian-archive-keyring python3 python3-dev python3-numpy
    zlib1g-dev libpng-dev libjpeg-dev libtiff-dev libopenexr-dev opencl-headers ocl-icd-opencl-dev)
wheel_packages=(python3 python3-dev python3-numpy)
test_packages=(libopencv-dev libgtest-dev pocl-opencl-icd pkg-config file doxygen python3-opencv python3-pytest
    python3-dask python3-distributed python3-tqdm gdal-bin python3-gdal python3-rasterio python3-openimageio
    python3-tifffile python3-pil clang-22 libclang-rt-22-dev)

# Exits unless version $2 of the tool named $1 is at least $3. $4 tells the user what to do.
require_version() {
    if ! printf '%s\n' "$3" "$2" | sort --version-sort --check=quiet; then
        echo "build.sh: $1 is version $2, but ftdsp needs $3 or later. $4" >&2
        exit 1
    fi
}

prepare_tools() {
    .ci/install "${tool_packages[@]}" "$@"
    require_version cmake "$(cmake --version | awk 'NR == 1 { print $3 }')" 4.4 \
        "Put a newer one first in PATH; conda-forge and cmake.org have it."
    require_version "${CXX:-c++}" "$(${CXX:-c++} -dumpversion)" 13 \
        "Set CXX to a newer compiler; conda-forge has GCC 16."
}

configure_project() {
    cmake -S . -G Ninja -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -B "$@"
}

# Builds target $1 of the superbuild. The other arguments are CMake options.
build_with_opencv() {
    configure_project build/contrib -DFTDSP_BUILD_OPENCV=ON -DFTDSP_OPENCV_SOURCE="$opencv_source" "${@:2}"
    cmake --build build/contrib --target "$1"
}

export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
case ${1:-} in
demo)
    prepare_tools "${opencv_packages[@]}" "${sample_packages[@]}"
    build_with_opencv demo -DFTDSP_BUILD_PERF=OFF -DFTDSP_BUILD_TESTS=OFF
    ;;
test)
    prepare_tools "${opencv_packages[@]}" "${sample_packages[@]}" "${wheel_packages[@]}" "${test_packages[@]}"
    build_with_opencv all -DFTDSP_BUILD_PERF=ON -DFTDSP_BUILD_TESTS=ON
    ctest --test-dir build/contrib --output-on-failure --parallel "$CMAKE_BUILD_PARALLEL_LEVEL" "${@:2}"
    ;;
bench)
    prepare_tools "${opencv_packages[@]}" "${sample_packages[@]}" ferret-datasets
    build_with_opencv programs -DFTDSP_BUILD_PERF=ON -DFTDSP_BUILD_TESTS=OFF
    build/contrib/programs/perf/report --output-directory build \
        --photos "${opencv_source:-build/contrib/opencv-source}/samples/data" "${@:2}"
    ;;
package)
    prepare_tools "${sample_packages[@]}" libopencv-dev file
    configure_project build/package -DCMAKE_INSTALL_PREFIX=/usr
    cmake --build build/package --target package
    ;;
wheel)
    prepare_tools "${opencv_packages[@]}" "${wheel_packages[@]}"
    cmake -DFTDSP_OPENCV_SOURCE="$opencv_source" "${@:2}" -P modules/ftdsp/python/build_wheel.cmake
    ;;
check)
    if [[ ! -f test/checks/${2:-}.cmake ]]; then
        print_usage >&2
        exit 2
    fi
    [[ $2 == aarch64 ]] && test_packages+=(qemu-user)
    prepare_tools "${opencv_packages[@]}" "${sample_packages[@]}" "${wheel_packages[@]}" "${test_packages[@]}"
    cmake -DFTDSP_OPENCV_SOURCE="$opencv_source" "${@:3}" -P "test/checks/$2.cmake"
    ;;
-h | --help)
    print_usage
    ;;
*)
    print_usage >&2
    exit 2
    ;;
esac
