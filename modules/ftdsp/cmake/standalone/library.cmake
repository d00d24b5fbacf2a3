# The module as a library of its own, against an installed OpenCV.
include(CMakeDependentOption)
include("${CMAKE_CURRENT_LIST_DIR}/../compiler_check.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../operation_registry.cmake")

ftdsp_check_compiler(unsupported_reason)
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|aarch64")
  set(unsupported_reason "it supports Linux on x86-64 and AArch64, not ${CMAKE_SYSTEM_NAME} on ${CMAKE_SYSTEM_PROCESSOR}")
endif()
if(unsupported_reason)
  message(FATAL_ERROR "ftdsp cannot be built stand-alone: ${unsupported_reason}.")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/generated.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/instruction_sets.cmake")

# A shared library would hold a second copy of a static OpenCV, with its own thread pool and settings.
set(library_type STATIC)
if(OpenCV_SHARED AND NOT SKBUILD)
  set(library_type SHARED)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${FTDSP_MODULE_DIR}/src/*.cpp")
list(APPEND sources ${FTDSP_GENERATED_SOURCES})
if(FTDSP_SANITIZE) # OpenCV's SSE intrinsics load unaligned ints; the other copies check the kernels' own loads
  set(baseline_sources ${sources})
  list(FILTER baseline_sources INCLUDE REGEX "(\\.dispatch|_baseline)\\.cpp$")
  set_source_files_properties(${baseline_sources} PROPERTIES COMPILE_OPTIONS -fno-sanitize=alignment
    SKIP_PRECOMPILE_HEADERS ON)
endif()

add_library(opencv_ftdsp ${library_type})
add_library(ftdsp::ftdsp ALIAS opencv_ftdsp)
ftdsp_add_dispatched_sources(opencv_ftdsp "${sources}")
set_target_properties(opencv_ftdsp PROPERTIES EXPORT_NAME ftdsp POSITION_INDEPENDENT_CODE ON
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_precompile_headers(opencv_ftdsp PRIVATE "${FTDSP_MODULE_DIR}/src/precomp.hpp")
target_compile_definitions(opencv_ftdsp PRIVATE __OPENCV_BUILD CVAPI_EXPORTS)
target_compile_options(opencv_ftdsp PRIVATE "$<$<CONFIG:>:-O3;-DNDEBUG>") # a parent project may choose no build type
target_include_directories(opencv_ftdsp
  PRIVATE "${FTDSP_GENERATED_DIR}"
  PUBLIC "$<BUILD_INTERFACE:${FTDSP_MODULE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(opencv_ftdsp PUBLIC opencv_core)
# conda's OpenCV needs the libstdc++ beside it, which may be newer than the compiler's.
target_link_directories(opencv_ftdsp PUBLIC "$<TARGET_FILE_DIR:opencv_core>")

cmake_dependent_option(FTDSP_BUILD_PRELOAD "Build the library that interposes OpenCV's functions" ON
  "library_type STREQUAL SHARED" OFF)
if(FTDSP_BUILD_PRELOAD)
  include("${CMAKE_CURRENT_LIST_DIR}/preload.cmake")
elseif(NOT OpenCV_SHARED AND NOT SKBUILD)
  message(WARNING "A static OpenCV cannot be interposed, so ftdsp::accelerated gives only the module's own "
    "functions. To accelerate imgproc, build OpenCV with -DOPENCV_EXTRA_MODULES_PATH=${PROJECT_SOURCE_DIR}/modules.")
endif()
target_link_libraries(ftdsp_accelerated INTERFACE opencv_ftdsp opencv_imgproc)
