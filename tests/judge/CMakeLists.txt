# The homework judge. It builds on tests/rays, which is in `support`.
find_package(CLI11 REQUIRED)
file(GLOB grader_sources CONFIGURE_DEPENDS */*.cpp)
add_library(grader STATIC ${grader_sources})
target_link_libraries(grader PUBLIC support PRIVATE PkgConfig::gio)

add_executable(judge ../tools/judge.cpp)
target_link_libraries(judge PRIVATE grader CLI11::CLI11)
target_compile_options(judge PRIVATE -O1)
set_target_properties(judge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# Homework is linked with the harness, and with more of it than a lesson needs.
file(GLOB homework_sources CONFIGURE_DEPENDS ../harness/homework/*.cpp)
add_library(homework_harness OBJECT ${homework_sources})
target_link_libraries(homework_harness PRIVATE common)
find_wraps(homework_wraps ${homework_sources})
write_link_file(homework.txt $<TARGET_OBJECTS:homework_harness> ${homework_wraps})
add_dependencies(judge harness homework_harness common)
