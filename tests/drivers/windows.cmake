# A cross-build has none of the tests' own programs. This adds those of lessons/your_scene to it,
# plain and under the harness, once the top CMakeLists.txt has been read.
function(add_your_scene)
  foreach(lesson IN LISTS lessons)
    string(REGEX REPLACE "^[0-9]+" with name ${lesson})
    set(source ${PROJECT_SOURCE_DIR}/lessons/your_scene/${name}.cpp)
    if(NOT EXISTS ${source})
      continue()
    endif()

    # From an archive the linker takes only what is called, which leaves the lesson's main behind.
    add_library(${lesson}_archive STATIC $<TARGET_OBJECTS:${lesson}_objects>)
    add_program(${name} ${source} lessons/your_scene/scene.cpp)
    target_include_directories(${name}_objects PRIVATE lessons/${lesson})
    target_link_libraries(${name}_objects PUBLIC ${lesson}_archive)
    target_link_libraries(${lesson}_archive PUBLIC common)
    add_harnessed(${name} OBJECTS ${name}_objects)
  endforeach()
endfunction()

cmake_language(DEFER CALL add_your_scene)
