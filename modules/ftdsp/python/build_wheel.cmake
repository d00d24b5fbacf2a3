# Builds a self-contained wheel in build/wheel/dist. `./build.sh wheel` runs this script.
#   -DFTDSP_PYTHON=PATH         a Python of the version to build for (default: /usr/bin/python3)
#   -DFTDSP_OPENCV_SOURCE=PATH  OpenCV's source for the private core (default: downloaded)
cmake_minimum_required(VERSION 4.4)
include("${CMAKE_CURRENT_LIST_DIR}/cmake/tools.cmake")

cmake_path(SET source_directory NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../..")
set(work_directory "${source_directory}build/wheel")
if(NOT FTDSP_PYTHON)
  set(FTDSP_PYTHON /usr/bin/python3)
endif()

ftdsp_get_python_version(python_version "${FTDSP_PYTHON}")
set(tools_directory "${work_directory}/tools-${python_version}")
ftdsp_create_python_environment("${tools_directory}" "${FTDSP_PYTHON}"
  scikit-build-core "nanobind<3" numpy auditwheel patchelf)

file(REMOVE_RECURSE "${work_directory}/unrepaired")
execute_process(COMMAND "${tools_directory}/bin/python" -m pip wheel --verbose --no-build-isolation --no-deps --no-index
  --wheel-dir "${work_directory}/unrepaired" "--config-settings=build-dir=${work_directory}/cmake"
  --config-settings=cmake.define.CMAKE_CXX_COMPILER_LAUNCHER=ccache
  --config-settings=cmake.define.CMAKE_DISABLE_PRECOMPILE_HEADERS=ON # ccache does not cache with them
  "--config-settings=cmake.define.FTDSP_OPENCV_SOURCE=${FTDSP_OPENCV_SOURCE}" "${source_directory}"
  COMMAND_ERROR_IS_FATAL ANY)

# auditwheel bundles any library that the manylinux policy does not guarantee, and tags the wheel.
file(GLOB unrepaired_wheel "${work_directory}/unrepaired/*.whl")
execute_process(COMMAND "${tools_directory}/bin/python" -m auditwheel repair --wheel-dir "${work_directory}/dist"
  ${unrepaired_wheel} ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${tools_directory}/bin"
  COMMAND_ERROR_IS_FATAL ANY)
