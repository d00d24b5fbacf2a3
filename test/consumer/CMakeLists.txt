cmake_minimum_required(VERSION 3.24)
project(consumer LANGUAGES CXX)

if(FTDSP_URL)
  include(FetchContent)
  FetchContent_Declare(ftdsp GIT_REPOSITORY "${FTDSP_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(ftdsp)
else()
  find_package(ftdsp 0.2 REQUIRED)
endif()

add_executable(consumer consumer.cpp)
set_target_properties(consumer PROPERTIES CXX_STANDARD 11)
target_link_libraries(consumer PRIVATE ftdsp::accelerated)
