# Gets OpenCV's source: Debian's source package, checked against its hash, or else the upstream tag.

set(FTDSP_DEBIAN_SUITE_4.10.0 trixie)
set(FTDSP_DEBIAN_SHA256_4.10.0 4ca619efbad524c550771ab110332fc81293fb720bd03980fe58bc15f9ca3be8)
set(FTDSP_DEBIAN_SUITE_4.6.0 bookworm)
set(FTDSP_DEBIAN_SHA256_4.6.0 40a59ba7e5c18a43652de0a08733c9843a39bba619b1f3e26a5fac4a6f041423)

# Runs apt-get in a directory, on a private list of one source, so it needs no root and leaves the system's apt as it is.
function(ftdsp_run_private_apt_get kind suite directory)
  execute_process(COMMAND apt-get indextargets --no-release-info --format "$(RELEASE) $(REPO_URI)"
    OUTPUT_VARIABLE targets ERROR_QUIET)
  if(NOT "\n${targets}" MATCHES "\n[a-z]+ ([^\n]+)")
    return()
  endif()
  file(MAKE_DIRECTORY "${directory}/lists/partial" "${directory}/cache")
  file(WRITE "${directory}/sources.list"
    "${kind} [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${CMAKE_MATCH_1} ${suite} main\n")
  set(apt apt-get -qq -o "Dir::Etc::SourceList=${directory}/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=${directory}/lists" -o "Dir::Cache=${directory}/cache"
    -o APT::Architectures::=amd64 -o APT::Architectures::=arm64)
  execute_process(COMMAND ${apt} update)
  execute_process(COMMAND ${apt} ${ARGN} WORKING_DIRECTORY "${directory}")
endfunction()

function(ftdsp_download_opencv_source version destination)
  message(STATUS "ftdsp: downloading the source of OpenCV ${version}")
  set(download_directory "${destination}.download")
  set(archive "${download_directory}/opencv_${version}+dfsg.orig.tar.xz")
  file(REMOVE_RECURSE "${download_directory}")
  if(FTDSP_DEBIAN_SUITE_${version})
    set(suite ${FTDSP_DEBIAN_SUITE_${version}})
    ftdsp_run_private_apt_get(deb-src ${suite} "${download_directory}" source --download-only --tar-only opencv/${suite})
  endif()
  if(EXISTS "${archive}")
    file(SHA256 "${archive}" hash)
    if(NOT hash STREQUAL FTDSP_DEBIAN_SHA256_${version})
      message(FATAL_ERROR "${archive} has SHA-256 ${hash}, not ${FTDSP_DEBIAN_SHA256_${version}}")
    endif()
    file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${download_directory}")
  else()
    execute_process(COMMAND git clone --quiet --depth 1 --branch ${version}
      https://github.com/opencv/opencv.git "${download_directory}/opencv-${version}" RESULT_VARIABLE failed)
    if(failed)
      message(FATAL_ERROR "OpenCV ${version} came from neither Debian nor upstream. Name a directory that "
        "holds its source: -DFTDSP_OPENCV_SOURCE=<directory>, or OPENCV_SOURCE=<directory> ./build.sh")
    endif()
  endif()
  file(RENAME "${download_directory}/opencv-${version}" "${destination}")
  file(REMOVE_RECURSE "${download_directory}")
endfunction()

# Repairs two faults in a downloaded source. Running it again changes nothing.
function(ftdsp_repair_opencv_source source)
  # OpenCV installs the license of its bundled OpenCL headers, which Debian removes along with the headers.
  set(license "${source}/3rdparty/include/opencl/LICENSE.txt")
  if(NOT EXISTS "${license}")
    file(WRITE "${license}" "This build uses the system's OpenCL headers. Their license is in their package.\n")
  endif()

  # The typing stub generator of 4.10 fails on its aliases for the types of modules that are not built.
  set(aliases "${source}/modules/python/src2/typing_stubs_generation/predefined_types.py")
  if(EXISTS "${aliases}")
    file(STRINGS "${aliases}" has_filter REGEX "required_modules|^# ftdsp")
    if(NOT has_filter)
      file(APPEND "${aliases}" [=[
# ftdsp builds none of dnn, features2d and gapi.
import re
_UNBUILT_TYPE = re.compile(r"G[A-Z]|_G|Prim|Feature|Descriptor|LayerId|detail_Extract")
PREDEFINED_TYPES = {name: node for name, node in PREDEFINED_TYPES.items() if not _UNBUILT_TYPE.search(name)}
]=])
    endif()
  endif()
endfunction()

function(ftdsp_get_opencv_source version destination)
  if(NOT EXISTS "${destination}")
    ftdsp_download_opencv_source(${version} "${destination}")
  endif()
  ftdsp_repair_opencv_source("${destination}")
endfunction()
