# The Python package as users install it: as a wheel and from a git URL (of HEAD), with no cv2, with Debian's and
# with conda-forge's. It needs micromamba.
cmake_minimum_required(VERSION 4.4)
include("${CMAKE_CURRENT_LIST_DIR}/../../modules/ftdsp/python/cmake/tools.cmake")

file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}/../.." source_directory)
set(wheel_directory "${source_directory}/build/wheel")
set(work_directory "${source_directory}/build/checks/python")
set(debian_python /usr/bin/python3)
ftdsp_get_python_version(debian_version "${debian_python}")
find_program(micromamba micromamba REQUIRED)
execute_process(COMMAND mktemp --directory OUTPUT_VARIABLE install_root OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)

# Runs a command outside the checkout.
function(run_command)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${install_root}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(install_package installation python)
  run_command("${python}" -m pip install --no-deps --no-index --target "${install_root}/${installation}" ${ARGN})
endfunction()

function(install_wheel installation python pattern)
  run_command("${CMAKE_COMMAND}" "-DFTDSP_PYTHON=${python}" "-DFTDSP_OPENCV_SOURCE=${FTDSP_OPENCV_SOURCE}"
    -P "${source_directory}/modules/ftdsp/python/build_wheel.cmake")
  file(GLOB wheel "${wheel_directory}/dist/${pattern}")
  install_package(${installation} "${python}" "${wheel}")
endfunction()

function(test_package installation python cv2_version)
  message(STATUS "Testing the ${installation} installation with ${python} and cv2 '${cv2_version}'")
  set(tests "${source_directory}/test/python")
  if(NOT cv2_version)
    set(options "--ignore=${tests}/package/test_patch.py" "--ignore=${tests}/package/test_dask.py")
  endif()
  run_command("${CMAKE_COMMAND}" -E env "FTDSP_BUILD=${work_directory}" FTDSP_CV2_VERSION=${cv2_version}
    "PYTHONPATH=${install_root}/${installation}:${source_directory}/test:${source_directory}/samples"
    "${python}" -B -m pytest -q -p no:cacheprovider "${tests}/installed" "${tests}/package" ${options})
endfunction()

set(test_packages numpy pytest tqdm)
ftdsp_create_python_environment("${work_directory}/no-cv2" "${debian_python}" ${test_packages})
ftdsp_create_python_environment("${work_directory}/cv2" "${debian_python}" ${test_packages}
  py-opencv=5.0.0 dask-core distributed rasterio)
if(NOT EXISTS "${work_directory}/abi3/bin/pytest")
  run_command("${micromamba}" create --yes --quiet --prefix "${work_directory}/abi3" --override-channels
    --channel conda-forge "python>=3.14" pip ${test_packages})
endif()

file(REMOVE_RECURSE "${wheel_directory}/dist")
install_wheel(abi3 "${work_directory}/abi3/bin/python" *-abi3-*.whl)
install_wheel(wheel "${work_directory}/no-cv2/bin/python" *-cp311-*.whl)
# This build tests the packaging and not the speed, so it reuses the wheel's OpenCV core and optimizes little.
install_package(git "${wheel_directory}/tools-${debian_version}/bin/python" --no-build-isolation
  "--config-settings=cmake.define.OpenCV_DIR=${wheel_directory}/cmake/opencv"
  --config-settings=cmake.define.CMAKE_CXX_FLAGS_RELEASE=-Og "git+file://${source_directory}")

test_package(abi3 "${work_directory}/abi3/bin/python" "")
foreach(installation wheel git)
  test_package(${installation} "${work_directory}/no-cv2/bin/python" "")
  test_package(${installation} "${debian_python}" 4.6.0)
  test_package(${installation} "${work_directory}/cv2/bin/python" 5.0.0)
endforeach()
file(REMOVE_RECURSE "${install_root}")
