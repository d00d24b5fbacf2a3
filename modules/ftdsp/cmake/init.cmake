# OpenCV includes this file at top scope while it scans the modules. Its HALs are registered by then, so instead
# of calling ocv_hal_register the module makes imgproc depend on it and adjusts imgproc's sources in a hook.
ocv_add_dependencies(opencv_imgproc OPTIONAL opencv_ftdsp)
ocv_cmake_hook_append(POST_CREATE_MODULE_LIBRARY "${CMAKE_CURRENT_LIST_DIR}/in_tree/hook_library.cmake")
ocv_cmake_hook_append(POST_MODULES_CREATE "${CMAKE_CURRENT_LIST_DIR}/in_tree/hook_status.cmake")
