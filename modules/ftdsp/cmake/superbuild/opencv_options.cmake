# The smallest OpenCV that runs the module's tests. Debian's source has no 3rdparty directory, so the image
# codecs are the system's and everything that would be bundled or downloaded is off.
set(FTDSP_OPENCV_OPTIONS -DBUILD_opencv_apps=OFF -DBUILD_JAVA=OFF -DOPENCL_INCLUDE_DIR=/usr/include/CL)
list(APPEND FTDSP_OPENCV_OPTIONS "-DOPENCV_CMAKE_HOOKS_DIR=${CMAKE_CURRENT_LIST_DIR}/hooks" -Wno-dev)
# OpenCV would describe this project's checkout as its own version, and relink after every commit.
list(APPEND FTDSP_OPENCV_OPTIONS -DCMAKE_DISABLE_FIND_PACKAGE_Git=ON)
foreach(feature IPP ITT ADE PROTOBUF FLATBUFFERS QUIRC FFMPEG GSTREAMER GTK V4L 1394 WEBP OPENJPEG JASPER
                EIGEN LAPACK VA VA_INTEL VTK OBSENSOR OPENCLAMDFFT OPENCLAMDBLAS CAROTENE KLEIDICV
                UNIFONT HARFBUZZ AVIF JPEGXL)
  list(APPEND FTDSP_OPENCV_OPTIONS -DWITH_${feature}=OFF)
endforeach()
