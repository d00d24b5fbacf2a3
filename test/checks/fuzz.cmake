# Runs both fuzzers in parallel, for 15 minutes or -DSECONDS=N.
include("${CMAKE_CURRENT_LIST_DIR}/support/steps.cmake")

if(NOT SECONDS)
  set(SECONDS 900)
endif()
build_project(fuzz "${SOURCE_DIRECTORY}/test/fuzz" all -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_BUILD_TYPE=Fuzz)
execute_process(COMMAND ./calls -max_total_time=${SECONDS} -max_len=64 -len_control=0
                COMMAND ./raw_image -max_total_time=${SECONDS}
                WORKING_DIRECTORY "${BUILD_DIRECTORY}/fuzz" COMMAND_ERROR_IS_FATAL ANY)
