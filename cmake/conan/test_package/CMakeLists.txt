cmake_minimum_required(VERSION 3.25)
project(first LANGUAGES CXX)

find_package(cairn REQUIRED CONFIG)
add_executable(first ../../../docs/examples/first.cpp)
target_link_libraries(first PRIVATE cairn::cairn)
