# Generates the translation units of the KERNELS entries of operations.cmake.
cmake_policy(VERSION 3.25)

# Writes one dispatching function for each declaration in <file>.hpp, and returns the declarations of the functions
# that they call on each target. The other arguments are the instruction sets.
function(_ftdsp_write_dispatcher prototypes_output path file)
  ftdsp_read_source(header "${FTDSP_MODULE_DIR}/src/${file}.hpp")
  string(REGEX MATCHALL "[;{}][^;{}()#]+ [A-Za-z0-9_]+\\(Target target[^;{]*\\)" declarations "${header}")
  if(NOT declarations)
    message(FATAL_ERROR "src/${file}.hpp declares no function whose first parameter is `Target target`")
  endif()
  set(prototypes "")
  set(code "")
  foreach(declaration ${declarations})
    string(REGEX MATCH "^[{} ]*([^(]+) ([A-Za-z0-9_]+)\\(Target target,? ?(.*)\\)$" _ "${declaration}")
    set(result "${CMAKE_MATCH_1}")
    set(name "${CMAKE_MATCH_2}")
    ftdsp_parse_parameters(kernel "${CMAKE_MATCH_3}")
    set(call "${name}(${kernel_ARGUMENTS});\n")
    string(APPEND prototypes "${result} ${name}(${kernel_PARAMETERS});\n")
    set(body "    return cpu_baseline::${call}")
    foreach(instruction_set ${ARGN})
      string(PREPEND body "    if (checkHardwareSupport(CV_CPU_${instruction_set}))\n"
        "        return opt_${instruction_set}::${call}")
    endforeach()
    string(JOIN ", " parameters "Target target" ${kernel_PARAMETERS})
    string(APPEND code "${result} ${name}(${parameters})\n{\n"
      "    if (target == TARGET_M7002)\n        return m7002::${call}${body}}\n\n")
  endforeach()
  list(TRANSFORM ARGN PREPEND opt_ OUTPUT_VARIABLE namespaces)
  foreach(namespace m7002 cpu_baseline ${namespaces})
    string(PREPEND code "namespace ${namespace} {\n${prototypes}}\n")
  endforeach()
  set(${prototypes_output} "${prototypes}" PARENT_SCOPE)
  ftdsp_write_source("${path}" "#include \"${FTDSP_MODULE_DIR}/src/precomp.hpp\""
    "#include \"${FTDSP_MODULE_DIR}/src/${file}.hpp\"" "namespace cv::ftdsp {" "${code}}")
endfunction()

function(_ftdsp_write_kernel_unit path file backend prototypes)
  set(source "${FTDSP_MODULE_DIR}/src")
  ftdsp_write_source("${path}" "#include \"${source}/precomp.hpp\"" "#include \"${source}/${file}.hpp\""
    "#include \"${source}/dialect/${backend}.hpp\"" "namespace cv::ftdsp::FT_TARGET {" "${prototypes}}"
    "#include \"${source}/${file}.simd.hpp\"")
endfunction()

# Returns the generated sources. As in OpenCV, <name>.<set>.cpp must be compiled for that instruction set.
function(ftdsp_generate_kernel_sources output directory instruction_sets)
  set(sources "")
  foreach(file ${FTDSP_KERNEL_FILES})
    set(stem "${directory}/${file}")
    _ftdsp_write_dispatcher(prototypes "${stem}.dispatch.cpp" ${file} ${instruction_sets})
    _ftdsp_write_kernel_unit("${stem}_baseline.cpp" ${file} host "${prototypes}")
    _ftdsp_write_kernel_unit("${stem}_m7002.cpp" ${file} m7002 "${prototypes}")
    list(APPEND sources "${stem}.dispatch.cpp" "${stem}_baseline.cpp" "${stem}_m7002.cpp")
    foreach(instruction_set ${instruction_sets})
      string(TOLOWER ${instruction_set} suffix)
      _ftdsp_write_kernel_unit("${stem}.${suffix}.cpp" ${file} host "${prototypes}")
      list(APPEND sources "${stem}.${suffix}.cpp")
    endforeach()
  endforeach()
  set(${output} "${sources}" PARENT_SCOPE)
endfunction()
