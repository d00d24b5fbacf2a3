find_package(CLI11 REQUIRED)
find_package(GDAL 3.6 CONFIG REQUIRED)
find_package(OpenEXR 3.1 CONFIG REQUIRED)
# For the orientation and the kind of alpha, which GDAL does not report.
find_package(TIFF 4.5 REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libexif REQUIRED IMPORTED_TARGET libexif)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(ftdsp ${sources})
target_link_libraries(ftdsp PRIVATE ftdsp::accelerated CLI11::CLI11 GDAL::GDAL OpenEXR::OpenEXR TIFF::TIFF PNG::PNG
  PkgConfig::libexif Threads::Threads)
set_source_files_properties(command_line.cpp subcommands/info.cpp
  PROPERTIES COMPILE_DEFINITIONS FTDSP_VERSION="${PROJECT_VERSION}")

# Only these sources loop over pixels. The options let the loops vectorize, and change no result.
set(pixel_sources pipeline/encoder.cpp pipeline/nodata.cpp subcommands/slope.cpp)
set_source_files_properties(${pixel_sources} PROPERTIES COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")
list(TRANSFORM pixel_sources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
list(REMOVE_ITEM sources ${pixel_sources})
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:-O1>") # halves the build time

install(TARGETS ftdsp)
