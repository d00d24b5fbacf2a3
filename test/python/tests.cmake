if(FTDSP_IN_OPENCV)
  ftdsp_add_pytest(python PATH python/test_opencv_binding.py PYTHONPATH "${OpenCV_DIR}/lib/python3")
  return()
endif()

# The package, linked to this build's library. `./build.sh check python` tests it as users install it.
block()
  include("${FTDSP_MODULE_DIR}/python/cmake/tools.cmake")
  set(tools_directory "${PROJECT_BINARY_DIR}/python-tools")
  ftdsp_create_python_environment("${tools_directory}" "${FTDSP_PYTHON}" "nanobind<3")
  execute_process(COMMAND "${tools_directory}/bin/python" -m nanobind --cmake_dir
    OUTPUT_VARIABLE nanobind_DIR OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(Python_EXECUTABLE "${FTDSP_PYTHON}")
  add_subdirectory("${FTDSP_MODULE_DIR}/python" "${PROJECT_BINARY_DIR}/python")
endblock()
ftdsp_add_pytest(python PATH python/package PYTHONPATH "${PROJECT_BINARY_DIR}/python" "${PROJECT_SOURCE_DIR}/samples")
