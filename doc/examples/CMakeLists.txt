# Builds minimal.c against an installed sepglow.
cmake_minimum_required(VERSION 3.16)
project(minimal C)

find_package(sepglow 1 CONFIG REQUIRED COMPONENTS headless)

add_executable(minimal minimal.c)
target_link_libraries(minimal PRIVATE sepglow::headless)
