# Writes the files that an OpenCV build would generate for the module.
include("${CMAKE_CURRENT_LIST_DIR}/../kernel_dispatch.cmake")

set(FTDSP_GENERATED_DIR "${PROJECT_BINARY_DIR}/generated")

set(baseline SSE SSE2)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
  set(baseline NEON)
  set(FTDSP_INSTRUCTION_SETS "")
endif()

list(TRANSFORM baseline REPLACE ".+" "#define CV_CPU_COMPILE_\\0 1")
list(TRANSFORM FTDSP_INSTRUCTION_SETS REPLACE ".+" "#define CV_CPU_DISPATCH_COMPILE_\\0 1" OUTPUT_VARIABLE dispatched)
ftdsp_write_source("${FTDSP_GENERATED_DIR}/cv_cpu_config.h" "#define CV_ENABLE_INTRINSICS" ${baseline} ${dispatched})
# cv::ocl always exists, and reports at run time whether it works.
ftdsp_write_source("${FTDSP_GENERATED_DIR}/cvconfig.h" "#define HAVE_OPENCL")
ftdsp_write_source("${FTDSP_GENERATED_DIR}/custom_hal.hpp" "")

ftdsp_generate_kernel_sources(FTDSP_GENERATED_SOURCES "${FTDSP_GENERATED_DIR}" "${FTDSP_INSTRUCTION_SETS}")

# The counterpart of ocv_add_dispatched_file. It appends the sources of <directory>/<file>.simd.hpp to a list.
function(ftdsp_generate_dispatched_file sources_variable directory file precomp_header)
  set(include "#include \"${directory}/${file}.simd.hpp\"")
  set(declarations "#define CV_CPU_OPTIMIZATION_DECLARATIONS_ONLY")
  set(modes BASELINE)
  foreach(mode ${FTDSP_INSTRUCTION_SETS})
    string(TOLOWER ${mode} suffix)
    set(source "${FTDSP_GENERATED_DIR}/${file}.${suffix}.cpp")
    ftdsp_write_source("${source}" "#include \"${directory}/${precomp_header}\"" "${include}")
    list(APPEND ${sources_variable} "${source}")
    list(APPEND declarations "#undef CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN"
      "#define CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN namespace opt_${mode} {" "${include}")
    set(modes "${mode}, ${modes}")
  endforeach()
  ftdsp_write_source("${FTDSP_GENERATED_DIR}/${file}.simd_declarations.hpp" ${declarations}
    "#define CV_CPU_DISPATCH_MODES_ALL ${modes}")
  return(PROPAGATE ${sources_variable})
endfunction()

foreach(file ${FTDSP_DISPATCHED_FILES})
  ftdsp_generate_dispatched_file(FTDSP_GENERATED_SOURCES "${FTDSP_MODULE_DIR}/src" ${file} precomp.hpp)
endforeach()

file(GLOB programs CONFIGURE_DEPENDS "${FTDSP_MODULE_DIR}/src/opencl/*.cl")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${programs})
set(entries "")
foreach(program ${programs})
  get_filename_component(name "${program}" NAME_WE)
  file(READ "${program}" code)
  string(APPEND entries "constexpr Entry ${name}_oclsrc{R\"cl(${code})cl\"};\n")
endforeach()
file(GENERATE OUTPUT "${FTDSP_GENERATED_DIR}/opencl_kernels_ftdsp.hpp"
  CONTENT "namespace cv::ocl::ftdsp {\nstruct Entry { const char* programCode; };\n${entries}}\n")
