# A script that links the object files INPUTS into OUTPUT and makes its weak functions local.
# Weak variables, such as the static variables of inline functions, stay shared with the rest of the library.
set(CMAKE_EXECUTE_PROCESS_COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${LINKER}" -r --force-group-allocation -o "${OUTPUT}.merged" ${INPUTS})
execute_process(COMMAND "${NM}" --defined-only --format=sysv "${OUTPUT}.merged" OUTPUT_VARIABLE symbols)
string(REGEX MATCHALL "\n[^ |]+ *\\|[^|]*\\| +W +\\| +FUNC" functions "${symbols}")
list(TRANSFORM functions REPLACE " *\\|.*" "")
file(WRITE "${OUTPUT}.symbols" "# weak functions" ${functions} "\n")
execute_process(COMMAND "${OBJCOPY}" "--localize-symbols=${OUTPUT}.symbols" "${OUTPUT}.merged" "${OUTPUT}")
