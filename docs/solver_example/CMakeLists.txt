cmake_minimum_required(VERSION 3.25)
project(DamBreak LANGUAGES CXX)

find_package(Spate 0.1 REQUIRED)
add_executable(dam_break dam_break.cpp)
target_link_libraries(dam_break PRIVATE Spate::solver)
