# The one-page programs of lessons 03, 05, 07 and 09.
add_executable(one_pages programs.cpp)
target_link_libraries(one_pages PRIVATE test_main)
set_target_properties(one_pages PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
foreach(program IN LISTS one_pages)
  add_dependencies(one_pages ${program}_harnessed)
endforeach()
add_check(one_page.programs quick one_pages)
