# The tools of `make test-drivers` and `make windows`.
add_library(comparison STATIC comparison.cpp)
target_link_libraries(comparison PUBLIC driver)
foreach(tool IN ITEMS compare_drivers compare_windows)
  add_executable(${tool} ${tool}.cpp)
  target_link_libraries(${tool} PRIVATE comparison)
  set_target_properties(${tool} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endforeach()

foreach(program IN LISTS lessons one_pages)
  add_dependencies(compare_drivers ${program}_harnessed)
endforeach()

# A program of your_scene is compared in the garden and, if it has a map, as with_NAME_cliff.
add_library(cliff OBJECT cliff.cpp)
target_link_libraries(cliff PUBLIC common)
foreach(lesson IN LISTS lessons)
  string(REGEX REPLACE "^[0-9]+" with program ${lesson})
  if(EXISTS ${PROJECT_SOURCE_DIR}/lessons/your_scene/${program}.cpp)
    add_harnessed(${program}_cliff OBJECTS ${program}_objects cliff ${lesson}_archive)
    add_dependencies(compare_drivers ${program}_harnessed ${program}_cliff_harnessed)
  endif()
endforeach()
