# Routes imgproc's functions to the drop-ins of operations.cmake, without editing OpenCV's source.
#
# A function takes OpenCV's HAL hook if this version has one with the expected parameters. Otherwise the file that
# defines it is compiled with an assembler label that renames the symbol, and a generated wrapper takes the original
# one. Only the files concerned get other compile flags, so adding the module to an existing build recompiles little.
cmake_policy(VERSION 3.25)

# Returns the files among `sources` that have a line matching `pattern`.
function(_ftdsp_find_sources output sources pattern)
  set(matching_sources "")
  foreach(source ${sources})
    file(STRINGS "${source}" lines REGEX "${pattern}" LIMIT_COUNT 1)
    if(lines)
      list(APPEND matching_sources "${source}")
    endif()
  endforeach()
  set(${output} "${matching_sources}" PARENT_SCOPE)
endfunction()

# Appends `value` to a property of the sources. A precompiled header would not see it.
function(_ftdsp_append_source_property sources property value)
  set_property(SOURCE ${sources} APPEND PROPERTY ${property} "${value}")
  set_property(SOURCE ${sources} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# Appends to chained_hooks, and sets is_hooked, if imgproc calls the adapter's hook.
function(_ftdsp_chain_hook adapter)
  set(is_hooked FALSE PARENT_SCOPE)
  set(hook "${FTDSP_HOOK_${adapter}}")
  if(NOT hook)
    return()
  endif()
  ftdsp_get_drop_in_name(name ${adapter})
  ftdsp_parse_hook_declaration(hook ${name})
  ftdsp_find_overload(_ is_exact "${hal_header}" "int hal_ni_${hook}" "${hook_TYPES}")
  _ftdsp_find_sources(callers "${imgproc_sources}" "cv_hal_${hook}[^A-Za-z0-9_]")
  if(NOT is_exact OR NOT callers)
    return()
  endif()
  _ftdsp_append_source_property("${callers}" INCLUDE_DIRECTORIES "${output_directory}")
  string(APPEND chained_hooks "static inline int ftdsp_${hook}(${hook_PARAMETERS})\n{\n"
    "    const int status = cv::ftdsp::hooks::${name}(${hook_ARGUMENTS});\n"
    "    if (status != CV_HAL_ERROR_NOT_IMPLEMENTED)\n        return status;\n"
    "    return cv_hal_${hook}(${hook_ARGUMENTS});\n}\n"
    "#undef cv_hal_${hook}\n#define cv_hal_${hook} ftdsp_${hook}\n\n")
  set(is_hooked TRUE)
  return(PROPAGATE chained_hooks is_hooked)
endfunction()

# Gives the adapter's overload of its function the symbol `label` in `sources`, and declares a function `label` with
# that symbol in wrappers. Unlike a macro, a label affects one overload, and error messages keep the function's name.
function(_ftdsp_rename_symbol sources adapter label)
  ftdsp_parse_hook_declaration(adapter ${adapter})
  set(signature "(${adapter_PARAMETERS}) __asm__(\"${label}\");")
  ftdsp_write_source("${output_directory}/${label}.hpp" "namespace cv {"
    "typedef const class _InputArray& InputArray;" "typedef const class _OutputArray& OutputArray;"
    "void ${FTDSP_FUNCTION_${adapter}}${signature}" "}")
  _ftdsp_append_source_property("${sources}" COMPILE_OPTIONS "-include${output_directory}/${label}.hpp")
  string(APPEND wrappers "void ${label}${signature}\n")
  return(PROPAGATE wrappers)
endfunction()

# Appends to wrappers a definition of the adapter's function that tries the adapter, and then OpenCV's definition.
function(_ftdsp_wrap_function adapter)
  set(function ${FTDSP_FUNCTION_${adapter}})
  list(LENGTH definitions_${adapter} file_count)
  if(NOT is_declared_${adapter})
    set(reason "imgproc.hpp does not declare it with the parameters of hooks::${adapter}")
  elseif(NOT file_count EQUAL 1)
    set(reason "${file_count} of imgproc's source files define it with those parameters, not 1")
  else()
    set(label ftdsp_original_${adapter})
    _ftdsp_rename_symbol("${definitions_${adapter}}" ${adapter} ${label})
    ftdsp_parse_hook_declaration(adapter ${adapter})
    string(APPEND wrappers "void ${function}(${adapter_PARAMETERS})\n{\n"
      "    if (ftdsp::hooks::${adapter}(${adapter_ARGUMENTS}))\n        return;\n"
      "    const ftdsp::hooks::NestedCallScope scope;\n    ${label}(${adapter_ARGUMENTS});\n}\n\n")
    message(STATUS "ftdsp: cv::${function} is accelerated through a wrapper around hooks::${adapter}")
    return(PROPAGATE wrappers)
  endif()
  message(WARNING "ftdsp: cv::${function} keeps OpenCV's implementation: ${reason}.")
endfunction()

# After a decline, OpenCV's code may call the adapter's function on worker threads, as Canny does with Sobel, where no
# scope of the caller reaches. Appends to wrappers a variant that is not counted, and redirects those calls to it.
function(_ftdsp_redirect_nested_calls adapter)
  set(function ${FTDSP_FUNCTION_${adapter}})
  _ftdsp_find_sources(callers "${hooked_definitions}" "^[ \t]+(cv::)?${function} *\\(")
  list(REMOVE_ITEM callers ${definitions_${adapter}})
  if(callers AND definitions_${adapter} AND is_declared_${adapter})
    set(label ftdsp_nested_${adapter})
    _ftdsp_rename_symbol("${callers}" ${adapter} ${label})
    ftdsp_parse_hook_declaration(adapter ${adapter})
    string(APPEND wrappers "void ${label}(${adapter_PARAMETERS})\n{\n"
      "    const ftdsp::hooks::NestedCallScope scope;\n    ${function}(${adapter_ARGUMENTS});\n}\n\n")
  endif()
  return(PROPAGATE wrappers)
endfunction()

# Sets is_declared_<adapter>, and definitions_<adapter> to the files that define the adapter's overload.
function(_ftdsp_locate_function adapter)
  set(pattern "void (cv::)?${FTDSP_FUNCTION_${adapter}}")
  ftdsp_parse_hook_declaration(adapter ${adapter})
  ftdsp_find_overload(_ is_declared_${adapter} "${public_header}" "${pattern}" "${adapter_TYPES}")
  _ftdsp_find_sources(candidates "${imgproc_sources}" "^${pattern} *\\(")
  set(definitions_${adapter} "")
  foreach(candidate ${candidates})
    ftdsp_read_source(source "${candidate}")
    ftdsp_find_overload(parameters _ "${source}" "${pattern}" "${adapter_TYPES}")
    if(parameters)
      list(APPEND definitions_${adapter} "${candidate}")
    endif()
  endforeach()
  return(PROPAGATE is_declared_${adapter} definitions_${adapter})
endfunction()

# `target` is opencv_imgproc, or opencv_world. The helpers above read this function's variables.
function(ftdsp_route_imgproc target)
  set(output_directory "${OpenCV_BINARY_DIR}/modules/ftdsp/imgproc_routes")
  set(imgproc_directory "${OPENCV_MODULE_opencv_imgproc_LOCATION}")
  ftdsp_read_source(public_header "${imgproc_directory}/include/opencv2/imgproc.hpp")
  ftdsp_read_source(hal_header "${imgproc_directory}/src/hal_replacement.hpp")
  set(imgproc_sources ${OPENCV_MODULE_opencv_imgproc_SOURCES})
  list(FILTER imgproc_sources INCLUDE REGEX "/imgproc/src/[^/]+\\.cpp$")
  set(hooked_definitions "")
  set(chained_hooks "")
  set(wrappers "")

  foreach(adapter ${FTDSP_ADAPTERS})
    _ftdsp_locate_function(${adapter})
    _ftdsp_chain_hook(${adapter})
    if(is_hooked)
      list(APPEND hooked_definitions ${definitions_${adapter}})
      message(STATUS "ftdsp: cv::${FTDSP_FUNCTION_${adapter}} is accelerated through cv_hal_${FTDSP_HOOK_${adapter}}")
    else()
      _ftdsp_wrap_function(${adapter})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES hooked_definitions)
  foreach(adapter ${FTDSP_ADAPTERS})
    _ftdsp_redirect_nested_calls(${adapter})
  endforeach()

  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/custom_hal.hpp.in" "${output_directory}/custom_hal.hpp" @ONLY)
  set(hal_directory "${FTDSP_MODULE_DIR}/include/opencv2/ftdsp/hal")
  ftdsp_write_source("${output_directory}/wrappers.cpp" "#include \"opencv2/imgproc.hpp\""
    "#include \"${hal_directory}/imgproc.hpp\"" "#include \"${hal_directory}/nested_call_scope.hpp\""
    "namespace cv {" "${wrappers}}")
  target_sources(${target} PRIVATE "${output_directory}/wrappers.cpp")
endfunction()
