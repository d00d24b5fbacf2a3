cmake_minimum_required(VERSION 4.4)
project(test_vendor_hal LANGUAGES CXX)

find_package(OpenCV REQUIRED COMPONENTS ftdsp imgproc)
find_package(GTest REQUIRED)
add_executable(test_vendor_hal test_vendor_hal.cpp)
target_link_libraries(test_vendor_hal PRIVATE opencv_imgproc opencv_ftdsp GTest::gtest_main)
