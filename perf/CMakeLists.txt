find_package(OpenCV REQUIRED QUIET COMPONENTS imgcodecs)
find_package(CLI11 REQUIRED)

add_executable(report main.cpp blur_report.cpp drop_in_report.cpp edges_report.cpp sobel_report.cpp
  paper/report.cpp paper/schedule.cpp paper/timeline.cpp)
target_include_directories(report PRIVATE "${FTDSP_MODULE_DIR}/src")
target_link_libraries(report PRIVATE ftdsp::accelerated opencv_imgcodecs $<TARGET_NAME_IF_EXISTS:opencv_features> CLI11::CLI11)

find_package(OpenCL QUIET)
if(OpenCL_FOUND)
  target_sources(report PRIVATE opencl/houdini_kernels.cpp opencl/report.cpp)
  target_compile_definitions(report PRIVATE FTDSP_WITH_OPENCL)
  target_link_libraries(report PRIVATE OpenCL::OpenCL)
endif()

option(FTDSP_WITH_HALIDE "Add Halide, from Debian's libhalide14-0-dev, to the report" OFF)
if(FTDSP_WITH_HALIDE)
  find_path(HALIDE_INCLUDE_DIR Halide.h PATH_SUFFIXES halide14 REQUIRED)
  find_library(HALIDE_LIBRARY NAMES Halide14 Halide REQUIRED)
  target_sources(report PRIVATE halide_report.cpp)
  target_compile_definitions(report PRIVATE FTDSP_WITH_HALIDE)
  target_include_directories(report SYSTEM PRIVATE "${HALIDE_INCLUDE_DIR}")
  target_link_libraries(report PRIVATE "${HALIDE_LIBRARY}")
endif()
