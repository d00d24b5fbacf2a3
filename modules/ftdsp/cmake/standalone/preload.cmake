# The library that interposes OpenCV's functions, whether it is preloaded or linked ahead of imgproc.

# Returns the Itanium ABI name of cv::<function>, or an empty string if a parameter has an unsupported type.
function(ftdsp_mangle_name output function types)
  set(code_int i)
  set(code_double d)
  set(code_bool b)
  set(next_substitution 2) # each array type adds three substitutions: the class, its const, and the reference
  string(LENGTH ${function} length)
  set(name _ZN2cv${length}${function}E)
  foreach(type ${types})
    if(DEFINED code_${type})
      string(APPEND name ${code_${type}})
    elseif(type MATCHES "^(In|Out)putArray$")
      string(LENGTH _${type} length)
      string(APPEND name RKNS_${length}_${type}E)
      set(code_${type} S${next_substitution}_)
      math(EXPR next_substitution "${next_substitution} + 3")
    else()
      set(name "")
      break()
    endif()
  endforeach()
  set(${output} "${name}" PARENT_SCOPE)
endfunction()

# Appends the adapter's line to drop_ins. The signature is the one that this version of OpenCV declares. It may
# have more parameters than the adapter, which then runs only if those have their default values.
function(ftdsp_append_drop_in adapter header)
  set(function ${FTDSP_FUNCTION_${adapter}})
  ftdsp_parse_hook_declaration(adapter ${adapter})
  ftdsp_find_overload(parameters _ "${header}" "void ${function}" "${adapter_TYPES}")
  ftdsp_parse_parameters(original "${parameters}")
  ftdsp_mangle_name(symbol ${function} "${original_TYPES}")
  set(adapter_arguments "")
  set(condition true)
  foreach(name default adapter_name IN ZIP_LISTS original_NAMES original_DEFAULTS adapter_NAMES)
    if(DEFINED adapter_name)
      list(APPEND adapter_arguments ${name})
    elseif(default STREQUAL "none")
      set(symbol "")
    else()
      string(APPEND condition " && ${name} == (${default})")
    endif()
  endforeach()
  if(NOT parameters OR NOT symbol)
    message(WARNING "ftdsp: the preload library leaves cv::${function} to OpenCV ${OpenCV_VERSION}, "
      "whose imgproc.hpp does not declare it with the parameters of hooks::${adapter}")
    return()
  endif()
  list(JOIN adapter_arguments ", " adapter_arguments)
  ftdsp_get_drop_in_name(name ${adapter})
  string(APPEND drop_ins "FTDSP_DROP_IN(${name}, ${function}, \"${symbol}\", (${original_PARAMETERS}), "
    "(${original_ARGUMENTS}), ${adapter}(${adapter_arguments}), ${condition})\n")
  return(PROPAGATE drop_ins)
endfunction()

find_file(imgproc_header opencv2/imgproc.hpp PATHS ${OpenCV_INCLUDE_DIRS} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
  NO_CACHE REQUIRED)
ftdsp_read_source(imgproc_declarations "${imgproc_header}")
set(drop_ins "")
foreach(adapter ${FTDSP_ADAPTERS})
  ftdsp_append_drop_in(${adapter} "${imgproc_declarations}")
endforeach()
ftdsp_write_source("${FTDSP_GENERATED_DIR}/drop_ins.inc" "${drop_ins}")

set(preload_directory "${FTDSP_MODULE_DIR}/preload")
target_sources(opencv_ftdsp PRIVATE "${preload_directory}/module_entries.cpp")
add_library(opencv_ftdsp_preload SHARED "${preload_directory}/interposer.cpp"
  "${preload_directory}/loaded_libraries.cpp" "${preload_directory}/module_loader.cpp")
add_dependencies(opencv_ftdsp_preload opencv_ftdsp)
set_target_properties(opencv_ftdsp_preload PROPERTIES EXPORT_NAME preload BUILD_RPATH "$ORIGIN"
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

set(imgproc_target opencv_imgproc)
if(opencv_imgproc IN_LIST OpenCV_WORLD_COMPONENTS) # then opencv_imgproc is a placeholder without a soname
  set(imgproc_target opencv_world)
endif()
target_compile_definitions(opencv_ftdsp_preload PRIVATE
  FTDSP_IMGPROC_SONAME="$<TARGET_SONAME_FILE_NAME:${imgproc_target}>"
  FTDSP_MODULE_SONAME="$<TARGET_SONAME_FILE_NAME:opencv_ftdsp>")
target_include_directories(opencv_ftdsp_preload PRIVATE "${FTDSP_GENERATED_DIR}")
# OpenCV's exceptions pass through, but the library must not need libstdc++, which its assertions would call.
target_compile_options(opencv_ftdsp_preload PRIVATE -fno-exceptions -funwind-tables -D_GLIBCXX_NO_ASSERTIONS)
target_link_options(opencv_ftdsp_preload PRIVATE LINKER:--as-needed,-z,now,-z,nodelete)
find_package(Threads REQUIRED)
target_link_libraries(opencv_ftdsp_preload PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

target_link_libraries(ftdsp_accelerated INTERFACE opencv_ftdsp_preload)
# A program that calls only replaced functions would otherwise lose imgproc, which takes the declined calls.
target_link_options(ftdsp_accelerated INTERFACE LINKER:--no-as-needed)
