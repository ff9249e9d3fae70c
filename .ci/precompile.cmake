# Reading the same few headers is up to half of a file's time to compile, so `make sanitize` and
# `make test-newest` read them once. That hides a missing #include, which the ordinary build finds.
# Targets whose names match the regular expression NOT_PRECOMPILED are left alone.
set(NOT_PRECOMPILED "^$" CACHE STRING "")

set(shared_options -O1 -pthread)  # Whatever uses the headers must agree with them on these.

function(share_headers folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  list(FILTER targets EXCLUDE REGEX "^headers$|${NOT_PRECOMPILED}")
  foreach(target IN LISTS targets)
    get_target_property(sources ${target} SOURCES)
    get_target_property(options ${target} COMPILE_OPTIONS)
    if(sources MATCHES "\\.cpp" AND NOT options MATCHES "math")  # Such options change <cmath>.
      target_precompile_headers(${target} REUSE_FROM headers)
      target_compile_options(${target} PRIVATE ${shared_options})
    endif()
  endforeach()
  get_directory_property(subfolders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    share_headers(${subfolder})
  endforeach()
endfunction()

function(precompile)
  file(CONFIGURE OUTPUT headers.cpp CONTENT "")
  add_library(headers OBJECT ${PROJECT_BINARY_DIR}/headers.cpp)
  target_include_directories(headers SYSTEM PRIVATE ${GLM_INCLUDE_DIR})
  target_compile_options(headers PRIVATE ${shared_options})
  target_precompile_headers(headers PRIVATE <algorithm> <cmath> <filesystem> <fstream> <functional>
                            <map> <optional> <set> <sstream> <string> <vector> <glm/glm.hpp>
                            <glm/gtc/matrix_transform.hpp> <glm/gtc/type_ptr.hpp>)
  share_headers(${PROJECT_SOURCE_DIR})
endfunction()

cmake_language(DEFER CALL precompile)
