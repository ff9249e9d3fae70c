cmake_minimum_required(VERSION 3.21)

# vcpkg's toolchain, where one is named, reads these in project(): it builds the libraries that the
# manifest lists, and installs their DLLs beside the programs.
set(VCPKG_MANIFEST_DIR ${CMAKE_CURRENT_SOURCE_DIR}/.vcpkg CACHE PATH "The folder of vcpkg.json")
option(X_VCPKG_APPLOCAL_DEPS_INSTALL "Install vcpkg's DLLs with the programs" ON)

project(shadow-course VERSION 3.0.0 LANGUAGES CXX
        DESCRIPTION "Lessons on shadows in fixed-function OpenGL")

option(BUILD_TESTING "Build the tests and tools, which need Embree, Clipper and doctest" OFF)
option(BUILD_SHOT "Build the tool that photographs a lesson, which needs none of those" OFF)
option(WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(MSVC)
  add_compile_options(/utf-8 /W3 $<$<BOOL:${WERROR}>:/WX>)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${WERROR}>:-Werror>)
endif()

find_package(OpenGL REQUIRED)
find_package(GLUT REQUIRED)
find_package(GLEW REQUIRED)
find_package(Threads REQUIRED)
find_package(assimp CONFIG QUIET)
find_path(GLM_INCLUDE_DIR glm/glm.hpp REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

add_library(common STATIC common/texture.cpp common/timing.cpp common/timing_readout.cpp)
target_include_directories(common PUBLIC .)
target_include_directories(common SYSTEM PUBLIC ${GLM_INCLUDE_DIR} ${STB_INCLUDE_DIR})
target_compile_definitions(common PUBLIC $<$<PLATFORM_ID:Darwin>:GL_SILENCE_DEPRECATION>
                                         $<$<PLATFORM_ID:Windows>:NOMINMAX>)
target_link_libraries(common PUBLIC GLUT::GLUT GLEW::GLEW OpenGL::GLU OpenGL::GL Threads::Threads)

# The build folder has the installed layout, so that programs find their textures alike in both.
file(GLOB textures CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} textures/*)
foreach(texture IN LISTS textures)
  configure_file(${texture} share/shadow-course/${texture} COPYONLY)
endforeach()

# Xcode links no program that has object files alone, so there each gets an empty source too.
if(XCODE)
  set(empty_source ${PROJECT_BINARY_DIR}/empty.cpp)
  file(CONFIGURE OUTPUT ${empty_source} CONTENT "")
endif()

include(GNUInstallDirs)
add_custom_target(lessons)

# Compiled once, as objects, so that the tests can link the very same code with their harness.
function(add_program name)
  add_library(${name}_objects OBJECT ${ARGN})
  target_link_libraries(${name}_objects PUBLIC common)
  add_executable(${name} ${empty_source})
  target_link_libraries(${name} PRIVATE ${name}_objects)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
  add_dependencies(lessons ${name})
  install(TARGETS ${name})
endfunction()

file(GLOB lessons CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/lessons lessons/[0-9][0-9]_*)
set(one_pages)
foreach(lesson IN LISTS lessons)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS lessons/${lesson}/*.cpp)
  file(GLOB one_page CONFIGURE_DEPENDS lessons/${lesson}/one_page/main.cpp)
  if(one_page)
    string(SUBSTRING ${lesson} 0 2 number)
    add_program(${number}_one_page ${one_page})
    list(APPEND one_pages ${number}_one_page)
    list(REMOVE_ITEM sources ${one_page})
  endif()
  add_program(${lesson} ${sources})
endforeach()

# A square root that may have to set errno cannot be vectorised.
if(NOT MSVC)
  target_compile_options(05_shadow_rays_objects PRIVATE -fno-math-errno)
endif()

if(assimp_FOUND AND TARGET 10_robust_volumes)
  target_link_libraries(10_robust_volumes_objects PUBLIC assimp::assimp)
  target_compile_definitions(10_robust_volumes_objects PUBLIC HAVE_ASSIMP)
endif()

install(DIRECTORY textures DESTINATION share/shadow-course)

# The Markdown, with all that it links to; and the book, if `make book` has written it.
file(GLOB pages CONFIGURE_DEPENDS *.md)
install(FILES ${pages} LICENSE Makefile CMakeLists.txt DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY lessons common tests textures .ci .vcpkg DESTINATION ${CMAKE_INSTALL_DOCDIR}
        USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/book DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The shadow-course authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-lmodern)  # A browser needs a maths font for the book.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)

if(BUILD_TESTING OR BUILD_SHOT)
  enable_testing()
  add_subdirectory(tests)
endif()
