# The package that OpenCV loads from -DOpenCV_HAL_DIR.
set(OpenCV_HAL_FOUND TRUE)
set(OpenCV_HAL_VERSION 1)
set(OpenCV_HAL_HEADERS "${CMAKE_CURRENT_LIST_DIR}/vendor_hal.hpp")
