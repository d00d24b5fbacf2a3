# Lets a newer compiler's output load with the libstdc++ beside OpenCV: Debian's, or a conda environment's.
# The oldest one there is linked first, and the compiler's static archive supplies the few symbols that it lacks.
block(PROPAGATE CMAKE_CXX_STANDARD_LIBRARIES)
  get_target_property(opencv_core_path opencv_core LOCATION)
  cmake_path(GET opencv_core_path PARENT_PATH library_directory)
  file(GLOB shared_runtimes "${library_directory}/libstdc++.so.6.*[0-9]")
  list(SORT shared_runtimes COMPARE NATURAL)
  list(POP_FRONT shared_runtimes shared_runtime)
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libstdc++.a
    OUTPUT_VARIABLE static_runtime OUTPUT_STRIP_TRAILING_WHITESPACE)

  if(OpenCV_SHARED AND shared_runtime AND IS_ABSOLUTE "${static_runtime}"
      AND stdc++ IN_LIST CMAKE_CXX_IMPLICIT_LINK_LIBRARIES)
    # From GCC 13, <iostream> refers to this symbol only to demand a runtime that initializes std::cout itself.
    # With an older runtime, libopencv_core does so. The archive's definition would initialize it a second time.
    set(linker_script "${PROJECT_BINARY_DIR}/generated/runtime.ld")
    file(CONFIGURE OUTPUT "${linker_script}" CONTENT "HIDDEN(_ZSt21ios_base_library_initv = 0);\n")
    string(APPEND CMAKE_CXX_STANDARD_LIBRARIES
      " \"${linker_script}\" \"${shared_runtime}\" \"${static_runtime}\" -Wl,--exclude-libs,libstdc++.a")
  endif()
endblock()
