cmake_minimum_required(VERSION 3.25)
project(OwnProgram LANGUAGES CXX)

find_package(BeliefScope 0.1 REQUIRED)
add_executable(own_program main.cpp)
target_link_libraries(own_program PRIVATE BeliefScope::core)
add_executable(saved_fit saved_fit.cpp)
target_link_libraries(saved_fit PRIVATE BeliefScope::core)
