# The Python package. A wheel links the module statically; the tests link the stand-alone build's library.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module NumPy ${SKBUILD_SABI_COMPONENT})
find_package(nanobind 2.12 CONFIG REQUIRED)

nanobind_add_module(ftdsp_python STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS NB_DOMAIN ftdsp
  src/blur.cpp src/cv2_dropins.cpp src/filters.cpp src/images.cpp src/module.cpp)
target_link_libraries(ftdsp_python PRIVATE ftdsp::ftdsp Python::NumPy)
target_link_options(ftdsp_python PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/src/exports.map")
set_target_properties(ftdsp_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ftdsp)

# The C++ side of perf/interfaces.py.
add_library(ftdsp_cpp_timer MODULE EXCLUDE_FROM_ALL perf/cpp_timer.cpp)
target_link_libraries(ftdsp_cpp_timer PRIVATE ftdsp::ftdsp)
target_link_options(ftdsp_cpp_timer PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(ftdsp_cpp_timer PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

if(SKBUILD)
  # The compiler's libstdc++ may be newer than the one that Python or cv2 has already loaded.
  target_link_options(ftdsp_python PRIVATE -static-libstdc++ LINKER:--as-needed)
  set_target_properties(ftdsp_python PROPERTIES INSTALL_RPATH "" INSTALL_RPATH_USE_LINK_PATH OFF)
  install(TARGETS ftdsp_python LIBRARY DESTINATION ftdsp COMPONENT python)
  file(GLOB nanobind_license "${nanobind_DIR}/../../nanobind-*.dist-info/licenses/LICENSE")
  install(FILES ${nanobind_license} DESTINATION "${SKBUILD_METADATA_DIR}/licenses/nanobind" COMPONENT python)
else() # makes this binary directory usable as a PYTHONPATH entry
  file(GLOB package_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ftdsp/*.py ftdsp/*.pyi ftdsp/py.typed)
  foreach(file ${package_files})
    configure_file(${file} ${file} COPYONLY)
  endforeach()
endif()
