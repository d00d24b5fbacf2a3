# The libraries, headers, CMake package, pkg-config file and Debian package.
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/ftdsp")
set_target_properties(ftdsp_accelerated PROPERTIES EXPORT_NAME accelerated)
install(TARGETS opencv_ftdsp ftdsp_accelerated EXPORT ftdsp)
if(FTDSP_BUILD_PRELOAD)
  install(TARGETS opencv_ftdsp_preload EXPORT ftdsp)
endif()
install(EXPORT ftdsp NAMESPACE ftdsp:: FILE ftdspTargets.cmake DESTINATION "${package_dir}")
install(DIRECTORY "${FTDSP_MODULE_DIR}/include/" TYPE INCLUDE)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC)

configure_file("${CMAKE_CURRENT_LIST_DIR}/ftdspConfig.cmake.in" package/ftdspConfig.cmake @ONLY)
write_basic_package_version_file(package/ftdspConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/package/ftdspConfig.cmake"
  "${PROJECT_BINARY_DIR}/package/ftdspConfigVersion.cmake" DESTINATION "${package_dir}")

file(RELATIVE_PATH pkgconfig_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file("${CMAKE_CURRENT_LIST_DIR}/ftdsp.pc.in" package/ftdsp.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/package/ftdsp.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The ftdsp project")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libs)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # which also runs ldconfig
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libopencv-dev, g++, binutils, python3")
  include(CPack)
endif()
