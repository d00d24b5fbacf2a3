# Runs after OpenCV creates each module's library.
if(NOT HAVE_opencv_ftdsp)
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/language_standard.cmake")
if(the_module STREQUAL "opencv_ftdsp")
  ftdsp_use_cxx23(opencv_ftdsp)
elseif(the_module STREQUAL "opencv_world") # the other modules' sources keep their standard
  set_property(SOURCE ${OPENCV_MODULE_opencv_ftdsp_SOURCES} APPEND PROPERTY
    COMPILE_OPTIONS ${CMAKE_CXX23_STANDARD_COMPILE_OPTION} ${FTDSP_CXX23_OPTIONS})
endif()

if(HAVE_opencv_imgproc AND the_module MATCHES "^opencv_(imgproc|world)$")
  include("${CMAKE_CURRENT_LIST_DIR}/../operation_registry.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/imgproc_routes.cmake")
  ftdsp_route_imgproc(${the_module})
endif()
