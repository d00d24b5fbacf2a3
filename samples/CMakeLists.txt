find_package(OpenCV REQUIRED QUIET COMPONENTS imgcodecs)

function(ftdsp_add_sample name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE ftdsp::accelerated opencv_imgcodecs)
endfunction()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
file(GLOB sample_lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(sample_list ${sample_lists})
  cmake_path(GET sample_list PARENT_PATH sample_directory)
  add_subdirectory("${sample_directory}")
endforeach()

ftdsp_add_sample(demo demo.cpp)
ftdsp_add_sample(tutorial "${FTDSP_MODULE_DIR}/samples/tutorial.cpp")

if(TARGET ftdsp::dialect) # only the stand-alone build installs the dialect's headers
  add_executable(custom_kernel custom_kernel.cpp)
  target_link_libraries(custom_kernel PRIVATE ftdsp::dialect)
endif()
