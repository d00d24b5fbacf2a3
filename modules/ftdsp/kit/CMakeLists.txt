# What a user's own M7002 code needs: the dialect's headers, and the kit that builds board programs.

set(source_directory "${FTDSP_MODULE_DIR}/src")
set(header_destination "${CMAKE_INSTALL_INCLUDEDIR}/ftdsp")

add_library(ftdsp_dialect INTERFACE)
add_library(ftdsp::dialect ALIAS ftdsp_dialect)
set_target_properties(ftdsp_dialect PROPERTIES EXPORT_NAME dialect)
file(GLOB dialect_headers CONFIGURE_DEPENDS "${source_directory}/dialect/*.hpp")
target_sources(ftdsp_dialect INTERFACE FILE_SET HEADERS BASE_DIRS "${source_directory}" FILES ${dialect_headers}
  "${source_directory}/m7002/chip.hpp" "${source_directory}/m7002/double_buffer.hpp"
  "${source_directory}/m7002/opcodes.hpp" "${source_directory}/m7002/vector_unit.hpp")
target_compile_features(ftdsp_dialect INTERFACE cxx_std_20)
target_link_libraries(ftdsp_dialect INTERFACE opencv_ftdsp)
install(TARGETS ftdsp_dialect EXPORT ftdsp FILE_SET HEADERS DESTINATION "${header_destination}")

# The runtime defines the sanitizers' entry points itself, and m7002-cc runs the build machine's compiler.
if(FTDSP_SANITIZE OR CMAKE_CROSSCOMPILING)
  return()
endif()

# Links the program at the chip's DDR address, and lets the runtime start it.
set(KIT_LINK_OPTIONS -pie -Wl,-Ttext-segment=0x800000000 -Wl,--wrap=main,--export-dynamic-symbol=main)

file(GLOB runtime_sources CONFIGURE_DEPENDS runtime/*.cpp)
add_library(ftdsp_m7002 SHARED ${runtime_sources})
add_library(ftdsp::m7002 ALIAS ftdsp_m7002)
set_target_properties(ftdsp_m7002 PROPERTIES EXPORT_NAME m7002
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
  LIBRARY_OUTPUT_DIRECTORY "$<1:${CMAKE_CURRENT_BINARY_DIR}>")
target_link_libraries(ftdsp_m7002 PRIVATE ftdsp::dialect ${CMAKE_DL_LIBS})
target_link_options(ftdsp_m7002 INTERFACE ${KIT_LINK_OPTIONS})
install(TARGETS ftdsp_m7002 EXPORT ftdsp)
install(DIRECTORY include/ DESTINATION "${header_destination}/kit")

set(KIT_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include" "${source_directory}")
set(KIT_LIBRARY_DIRECTORY .)
configure_file(m7002_cc.py m7002-cc @ONLY)
set(KIT_DRIVER "${CMAKE_CURRENT_BINARY_DIR}/m7002-cc")
configure_file(ftdspKit.cmake.in ftdspKit.cmake @ONLY)
include("${CMAKE_CURRENT_BINARY_DIR}/ftdspKit.cmake")

# The installed copies hold relative paths, so that the prefix can move.
set(package_destination "${CMAKE_INSTALL_LIBDIR}/cmake/ftdsp")
file(RELATIVE_PATH bin_to_headers "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}/ftdsp")
set(KIT_INCLUDE_DIRECTORIES "${bin_to_headers}/kit" "${bin_to_headers}")
file(RELATIVE_PATH KIT_LIBRARY_DIRECTORY "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
file(RELATIVE_PATH KIT_DRIVER "${CMAKE_INSTALL_FULL_LIBDIR}/cmake/ftdsp" "${CMAKE_INSTALL_FULL_BINDIR}/m7002-cc")
configure_file(m7002_cc.py install/m7002-cc @ONLY)
configure_file(ftdspKit.cmake.in install/ftdspKit.cmake @ONLY)
install(PROGRAMS "${CMAKE_CURRENT_BINARY_DIR}/install/m7002-cc" TYPE BIN)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/install/ftdspKit.cmake" DESTINATION "${package_destination}")
