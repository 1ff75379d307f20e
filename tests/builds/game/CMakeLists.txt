# A game that takes sepglow from a git URL, from a folder, or else from where it is installed.
cmake_minimum_required(VERSION 3.16)
project(game C)

if(URL)
    include(FetchContent)
    FetchContent_Declare(sepglow GIT_REPOSITORY "${URL}" GIT_TAG main)
    FetchContent_MakeAvailable(sepglow)
elseif(FOLDER)
    add_subdirectory("${FOLDER}" sepglow)
else()
    find_package(sepglow ${WANTED} CONFIG REQUIRED)
    find_package(sepglow CONFIG REQUIRED ${COMPONENTS}) # as another part of the game might
endif()

add_executable(game game.c)
target_link_libraries(game PRIVATE sepglow::sepglow)
install(TARGETS game)
