# Builds minimal.c against an installed sepglow.
cmake_minimum_required(VERSION 3.13)
project(minimal C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(SEPGLOW REQUIRED IMPORTED_TARGET sepglow-headless>=1.0)

add_executable(minimal minimal.c)
target_link_libraries(minimal PRIVATE PkgConfig::SEPGLOW)
